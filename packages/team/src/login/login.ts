import { attempt } from '@confer/host';
import { ConferError, type LoginInput, type LoginOutput, type LogoutOutput, viewerSchema } from '@confer/protocol';
import type { Context } from '@confer/sessions';
import { Client } from '../client.js';
import { selfOf } from '../sharing.js';
import { readLogin, removeLogin, saveLogin, serverUrl, URL_RULE } from './credentials.js';

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** Saves a server and its token, once the server has taken the token. */
export async function login(context: Context, input: LoginInput): Promise<LoginOutput> {
  const url = serverUrl(input.url);
  if (url === undefined) {
    const hint = 'write it as https://confer.example.com';
    throw new ConferError('validation_error', `the server's address ${URL_RULE}`, { hint });
  }
  const token = input.token.trim();
  const client = new Client(context, 'reading', { url, token, tokenName: 'the token' });
  const { user, access, projects = null } = await client.call('viewer', {}, viewerSchema);
  const { machine } = selfOf(context, url);
  const earlier = attempt(() => readLogin(context));
  saveLogin(context, { url, token });

  const { CONFER_URL: namedUrl, CONFER_TOKEN: namedToken } = context.host.env;
  const { protocol, hostname } = new URL(url);
  const warnings: string[] = [];
  if (namedUrl !== undefined && serverUrl(namedUrl) !== url)
    warnings.push('CONFER_URL is set, and wins over this login');
  if (namedToken?.trim() && namedToken.trim() !== token) warnings.push('CONFER_TOKEN is set, and wins over this login');
  if (protocol === 'http:' && !LOOPBACK.test(hostname))
    warnings.push('this address is not https, so the token and your sessions travel unencrypted');
  if (earlier && earlier.url !== url) warnings.push(`this replaces the login to ${earlier.url}`);
  return { url, user, access, projects, machine, warnings };
}

/** Removes the saved login, and nothing else. */
export async function logout(context: Context): Promise<LogoutOutput> {
  const url = attempt(() => readLogin(context))?.url;
  const shared = attempt(() => url && selfOf(context, url).folders.join(', '));
  removeLogin(context);

  const warnings: string[] = [];
  if (shared)
    warnings.push(
      `what you pushed from ${shared} stays there; to take it back, log in and use \`confer push --unshare\``,
    );
  if (context.host.env.CONFER_URL?.trim()) warnings.push('CONFER_URL is set, so commands still use that server');
  return { url: url ?? null, warnings };
}
