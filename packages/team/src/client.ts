import { setTimeout } from 'node:timers/promises';
import { jsonOr, messageOf, valueAt } from '@confer/host';
import { ConferError, type ErrorBody, errorCodes } from '@confer/protocol';
import type { Context } from '@confer/sessions';
import type * as z from 'zod';

/** A reader waits briefly, since it has local results to give. */
const PATIENCE = {
  reading: { timeoutMs: 10_000, pauses: [] },
  writing: { timeoutMs: 120_000, pauses: [200, 1000, 2000, 4000] },
};

/** The server in `CONFER_URL`. */
export class Client {
  /** Who the token belongs to, once the server has answered. */
  user: string | undefined;
  readonly #token: string;

  static isConfigured({ host }: Context): boolean {
    return Boolean(host.env.CONFER_URL?.trim());
  }

  readonly url: string;

  constructor(
    readonly context: Context,
    readonly mode: keyof typeof PATIENCE,
  ) {
    const { CONFER_URL: url = '', CONFER_TOKEN: token = '' } = context.host.env;
    if (!/^https?:\/\/[^@?#]+$/i.test(url.trim()) || !URL.canParse(url.trim())) {
      const fault = url.trim() ? 'must be an http or https URL, with no credentials or query' : 'is not set';
      const hint =
        "set CONFER_URL to the server's address, such as https://confer.example.com, and CONFER_TOKEN to your token";
      throw new ConferError('invalid_config', `CONFER_URL ${fault}`, { hint });
    }
    this.url = new URL(url.trim()).href.replace(/\/+$/, '');
    this.#token = token.trim();
  }

  /** Every write can be sent twice, so one that fails on the way is tried again. */
  async call<T>(operation: string, input: object, output: z.ZodType<T>): Promise<T> {
    const { signal } = this.context;
    for (const pause of PATIENCE[this.mode].pauses) {
      try {
        return await this.#once(operation, input, output);
      } catch (error) {
        if (!ConferError.is(error) || error.code !== 'unavailable') throw error;
        await setTimeout(pause, undefined, { signal });
      }
    }
    return this.#once(operation, input, output);
  }

  async #once<T>(operation: string, input: object, output: z.ZodType<T>): Promise<T> {
    const { response, body } = await this.#post(operation, input);
    const mismatch = (what: string): ConferError =>
      new ConferError('version_mismatch', `version mismatch: ${this.url} ${what}`, {
        hint: 'upgrade the server, or check that CONFER_URL names a Confer server; unset it to use only this machine',
      });
    this.user = response.headers.get('confer-user') ?? this.user;
    if (response.ok) {
      const parsed = output.safeParse(body);
      if (parsed.success) return parsed.data;
      throw mismatch(`answers ${operation} in a form that this version does not know`);
    }

    const error = valueAt(body, ['error']) as Partial<ErrorBody> | undefined;
    const cause = typeof error?.message === 'string' ? error.message : `HTTP ${response.status}`;
    if (response.status === 401)
      throw new ConferError('unauthorized', `${this.url} refuses CONFER_TOKEN: ${cause}`, {
        hint: 'ask its operator for a token',
      });
    // Only a server that knows the operation says so. Any other "not found" is about the route.
    const isKnown = response.headers.has('confer-operation');
    if (!isKnown && [404, 405, 501].includes(response.status))
      throw mismatch(`does not have the operation ${operation}`);
    // Servers that are already running tell an unknown field by these words alone.
    if (/^Unrecognized key/.test(cause)) throw mismatch(`does not know a part of ${operation} (${cause})`);
    const code = errorCodes.find((known) => known === error?.code);
    if (!code || response.status >= 500 || response.status === 429 || !isKnown)
      throw new ConferError('unavailable', `${this.url} cannot be used: ${cause}`);
    throw new ConferError(code, cause, { hint: error?.hint, candidates: error?.candidates });
  }

  async #post(operation: string, input: object): Promise<{ response: Response; body: unknown }> {
    if (!/^[!-~]+$/.test(this.#token))
      throw new ConferError('unauthorized', `CONFER_TOKEN ${this.#token ? 'is not a token' : 'is not set'}`, {
        hint: `ask the operator of ${this.url} for one`,
      });
    const { signal } = this.context;
    try {
      const response = await fetch(`${this.url}/v1/${operation}`, {
        method: 'POST',
        headers: { authorization: `Bearer ${this.#token}`, 'content-type': 'application/json' },
        body: JSON.stringify(input),
        redirect: 'manual',
        signal: AbortSignal.any([AbortSignal.timeout(PATIENCE[this.mode].timeoutMs), ...(signal ? [signal] : [])]),
      });
      return { response, body: jsonOr(await response.text(), undefined) };
    } catch (cause) {
      signal?.throwIfAborted();
      const reason = valueAt(cause, ['cause', 'code']) ?? messageOf(valueAt(cause, ['cause']) ?? cause);
      throw new ConferError('unavailable', `cannot reach ${this.url}: ${reason}`, { cause });
    }
  }
}
