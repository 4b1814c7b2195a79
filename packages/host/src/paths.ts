import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Host } from './host.js';
import { attempt } from './pure/errors.js';

/** A path as a person typed it, made absolute. */
export function absolutePath({ host, cwd }: { host: Host; cwd: string }, typed: string): string {
  return resolve(
    cwd,
    typed.replace(/^~(?=$|[\\/])/, () => host.home),
  );
}

/** Tests whether a session's directory is one of `folders` or below one, by their given or their real paths. */
export function within(folders: readonly string[], followsLinks = true): (cwd: string | undefined) => boolean {
  const prefixes = (followsLinks ? withRealPaths(folders) : folders).map(folderPrefix);
  return (cwd) => cwd !== undefined && prefixes.some((prefix) => folderPrefix(cwd).startsWith(prefix));
}

/** Each folder as it was given, and where its links lead. */
export function withRealPaths(folders: readonly string[]): string[] {
  return [...new Set(folders.flatMap((folder) => [folder, attempt(() => realpathSync(folder)) ?? folder]))];
}

/** A folder's path in the one form that all paths below it start with. */
export function folderPrefix(path: string): string {
  return `${path.normalize().replaceAll('\\', '/').replace(/\/$/, '')}/`;
}

/** A path as seen from a folder that holds it, and else as it is. Neither need be on this machine. */
export function pathFrom(folder: string | null, path: string): string {
  const isInside = folder !== null && path.startsWith(folder) && /[\\/]/.test(path.charAt(folder.length));
  return isInside ? path.slice(folder.length + 1) : path;
}
