// Every command asks this, so it is an entry point of its own that loads nothing else of the package.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Context } from '@confer/sessions';

export function loginPath({ conferHome }: Context): string {
  return join(conferHome, 'data', 'login.json');
}

/** `CONFER_URL` decides where it is set, so an empty one turns a saved login off. */
export function hasServer(context: Context): boolean {
  const { CONFER_URL: url } = context.host.env;
  return url === undefined ? existsSync(loginPath(context)) : url.trim() !== '';
}
