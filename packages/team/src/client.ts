import { setTimeout } from 'node:timers/promises';
import { failedWith, jsonOr, messageOf, valueAt } from '@confer/host';
import { ConferError, type ErrorBody, errorCodes } from '@confer/protocol';
import type { Context } from '@confer/sessions';
import type * as z from 'zod';
import { type Credentials, credentialsOf } from './login/credentials.js';
import { unknownFields } from './unknown-fields.js';

/** A reader waits briefly, since it has local results to give. */
const PATIENCE = {
  reading: { timeoutMs: 10_000, pauses: [] },
  writing: { timeoutMs: 120_000, pauses: [200, 1000, 2000, 4000] },
};

interface Answer {
  response: Response;
  body: unknown;
}

/** The server that this machine is logged in to, or the one in `CONFER_URL`. */
export class Client {
  readonly url: string;
  /** Who the token belongs to, once the server has answered. */
  user: string | undefined;
  readonly #credentials: Credentials;
  #document: Promise<unknown> | undefined;

  constructor(
    readonly context: Context,
    readonly mode: keyof typeof PATIENCE,
    credentials = credentialsOf(context),
  ) {
    this.url = credentials.url;
    this.#credentials = credentials;
  }

  /** Every write can be sent twice, so one that fails on the way is tried again. */
  async call<T>(operation: string, input: object, output: z.ZodType<T>): Promise<T> {
    const { signal } = this.context;
    for (const pause of PATIENCE[this.mode].pauses) {
      try {
        return await this.#once(operation, input, output);
      } catch (error) {
        if (!failedWith(error, 'unavailable')) throw error;
        await setTimeout(pause, undefined, { signal });
      }
    }
    return this.#once(operation, input, output);
  }

  async #once<T>(operation: string, input: object, output: z.ZodType<T>): Promise<T> {
    const answer = await this.#send(`/v1/${operation}`, input);
    this.user = answer.response.headers.get('confer-user') ?? this.user;
    if (answer.response.ok) {
      const parsed = output.safeParse(answer.body);
      if (parsed.success) return parsed.data;
      throw this.#mismatch(`answers ${operation} in a form that this version does not know`);
    }

    const error = this.#failureOf(answer, operation);
    if (error.code !== 'validation_error') throw error;
    this.#document ??= this.#send('/openapi.json').then(
      ({ body }) => body,
      () => undefined,
    );
    const fields = unknownFields(await this.#document, operation, input);
    throw fields.length > 0 ? this.#mismatch(`does not know ${fields.join(' and ')} in ${operation}`) : error;
  }

  #failureOf({ response: { status, headers }, body }: Answer, operation: string): ConferError {
    const error = valueAt(body, ['error']) as Partial<ErrorBody> | undefined;
    const cause = typeof error?.message === 'string' ? error.message : `HTTP ${status}`;
    if (status === 401) {
      const hint = `ask its operator for a token, and run \`confer login ${this.url}\``;
      return new ConferError('unauthorized', `${this.url} refuses ${this.#credentials.tokenName}: ${cause}`, { hint });
    }

    // Only a server that knows the operation says so. Any other answer is about the route, or is a proxy's.
    if (headers.has('confer-operation')) {
      const code = errorCodes.find((known) => known === error?.code);
      const isAboutInput = code !== undefined && status < 500 && status !== 429;
      if (isAboutInput) return new ConferError(code, cause, { hint: error?.hint, candidates: error?.candidates });
    } else if ([404, 405, 501].includes(status)) {
      return this.#mismatch(`does not have the operation ${operation}`);
    } else if (status === 413) {
      return new ConferError(
        'limit',
        `a proxy in front of ${this.url} refuses so large a request; it must allow 32 MiB`,
      );
    } else if (headers.has('location')) {
      const target = headers.get('location')?.replace(`/v1/${operation}`, '');
      return new ConferError('unavailable', `${this.url} redirects to ${target}`, {
        hint: 'a token is never sent on to another address; if that one is the server, use it',
      });
    }
    return new ConferError('unavailable', `${this.url} cannot be used: ${cause}`, { hint: error?.hint });
  }

  #mismatch(what: string): ConferError {
    return new ConferError('version_mismatch', `version mismatch: ${this.url} ${what}`, {
      hint: 'upgrade the server, or check that this is a Confer server; `confer logout`, or an empty CONFER_URL, leaves it out',
    });
  }

  /** A POST of the input or, with none, a GET. */
  async #send(path: string, input?: object): Promise<Answer> {
    const { token, tokenName } = this.#credentials;
    if (!/^[!-~]+$/.test(token))
      throw new ConferError('unauthorized', `${tokenName} ${token ? 'is not a token' : 'is not set'}`, {
        hint: `ask the operator of ${this.url} for one`,
      });
    const { signal } = this.context;
    const { timeoutMs } = PATIENCE[this.mode];
    // This must be used again below. Node collects a timeout that only `AbortSignal.any` holds, and it then never fires.
    const timeout = AbortSignal.timeout(timeoutMs);
    try {
      const response = await fetch(`${this.url}${path}`, {
        method: input ? 'POST' : 'GET',
        headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
        body: input && JSON.stringify(input),
        redirect: 'manual',
        signal: signal ? AbortSignal.any([timeout, signal]) : timeout,
      });
      return { response, body: jsonOr(await response.text(), undefined) };
    } catch (cause) {
      signal?.throwIfAborted();
      if (timeout.aborted)
        throw new ConferError('unavailable', `${this.url} did not answer in ${timeoutMs / 1000} s`, { cause });
      const reason = String(valueAt(cause, ['cause', 'code']) ?? messageOf(valueAt(cause, ['cause']) ?? cause));
      const isUntrusted = /SELF_SIGNED|ISSUER_CERT|LEAF_SIGNATURE/.test(reason);
      const hint = isUntrusted
        ? "for a private certificate, set NODE_EXTRA_CA_CERTS to its authority's file"
        : undefined;
      throw new ConferError('unavailable', `cannot reach ${this.url}: ${reason}`, { hint, cause });
    }
  }
}
