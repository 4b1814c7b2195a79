import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { folderPrefix } from '@confer/protocol/internal';
import type { Context } from './context.js';

/** A path as a person typed it, made absolute. */
export function absolutePath({ host, cwd }: Pick<Context, 'host' | 'cwd'>, typed: string): string {
  return resolve(
    cwd,
    typed.replace(/^~(?=$|[\\/])/, () => host.home),
  );
}

/** Tests whether a session's directory is one of `folders` or below one, by their given or their real paths. */
export function within(folders: readonly string[], followsLinks = true): (cwd: string | undefined) => boolean {
  const prefixes = folders
    .flatMap((folder) => [folder, (followsLinks && attempt(() => realpathSync(folder))) || folder])
    .map(folderPrefix);
  return (cwd) => cwd !== undefined && prefixes.some((prefix) => folderPrefix(cwd).startsWith(prefix));
}

export function attempt<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch {
    return undefined;
  }
}
