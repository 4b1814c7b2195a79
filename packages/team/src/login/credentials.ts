import { existsSync, readFileSync, rmSync } from 'node:fs';
import { attempt, cannotWrite, decodeText, jsonOr, reasonOf, validate, writePrivateJson } from '@confer/host';
import { ConferError } from '@confer/protocol';
import type { Context } from '@confer/sessions';
import * as z from 'zod';
import { hasServer, loginPath } from './has-server.js';

const loginSchema = z.object({ url: z.url(), token: z.string() });
type Login = z.infer<typeof loginSchema>;

export interface Credentials extends Login {
  /** What messages call the token. */
  tokenName: string;
}

/** The server and the token of this machine. A variable wins over the saved login. */
export function credentialsOf(context: Context): Credentials {
  if (!hasServer(context)) {
    const hint = 'run `confer login <url>`, or set CONFER_URL and CONFER_TOKEN';
    throw new ConferError('invalid_config', 'this machine has no server', { hint });
  }
  const { CONFER_URL: named, CONFER_TOKEN: given = '' } = context.host.env;
  // A damaged file must not stand in the way of the variables.
  const saved = named === undefined ? readLogin(context) : attempt(() => readLogin(context));
  const url = serverUrl(named ?? saved?.url ?? '');
  if (url === undefined) {
    const hint = "set it to the server's address, such as https://confer.example.com";
    throw new ConferError('invalid_config', `CONFER_URL ${URL_RULE}`, { hint });
  }
  // The saved token goes to no other server than the one that it is for.
  if (given.trim() === '' && saved?.url === url) return { url, token: saved.token, tokenName: 'the saved token' };
  return { url, token: given.trim(), tokenName: 'CONFER_TOKEN' };
}

export const URL_RULE = 'must be an http or https URL, with no credentials or query';

/** A typed address in its one spelling. Undefined if it breaks the rule. */
export function serverUrl(typed: string): string | undefined {
  const url = typed.trim();
  if (!/^https?:\/\/[^@?#]+$/i.test(url) || !URL.canParse(url)) return undefined;
  return new URL(url).href.replace(/\/+$/, '');
}

export function readLogin(context: Context): Login | undefined {
  const path = loginPath(context);
  if (!existsSync(path)) return undefined;
  const hint = 'run `confer login <url>` again, or `confer logout`';
  let text: string;
  try {
    text = decodeText(readFileSync(path));
  } catch (error) {
    throw new ConferError('invalid_config', `cannot read ${path}: ${reasonOf(error)}`, { hint });
  }
  return validate(loginSchema, jsonOr(text, undefined), { code: 'invalid_config', subject: path, hint });
}

export function saveLogin(context: Context, login: Login): void {
  writePrivateJson(loginPath(context), login);
}

export function removeLogin(context: Context): void {
  try {
    rmSync(loginPath(context), { force: true });
  } catch (error) {
    throw cannotWrite(loginPath(context), error);
  }
}
