import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Context } from './context.js';

/** A path as a person typed it, made absolute. */
export function absolutePath({ host, cwd }: Pick<Context, 'host' | 'cwd'>, typed: string): string {
  return resolve(
    cwd,
    typed.replace(/^~(?=$|[\\/])/, () => host.home),
  );
}

/** Tests whether a session's directory is one of `folders` or below one, by their given or their real paths. */
export function within(folders: readonly string[]): (cwd: string | undefined) => boolean {
  const prefixes = folders.flatMap((folder) => [folder, attempt(() => realpathSync(folder)) ?? folder]).map(asPrefix);
  return (cwd) => cwd !== undefined && prefixes.some((prefix) => asPrefix(cwd).startsWith(prefix));
}

/** The repository around `folder` with all its worktrees, or the folder alone outside any. Git itself is not run. */
export function repositoryFolders(folder: string): string[] {
  let top = folder;
  while (!existsSync(join(top, '.git'))) {
    if (dirname(top) === top) return [folder];
    top = dirname(top);
  }
  // In a worktree, `.git` is a file that points into the main repository's own.
  const gitFolder = pathIn(join(top, '.git'), 'gitdir:') ?? join(top, '.git');
  const common = pathIn(join(gitFolder, 'commondir')) ?? gitFolder;
  const worktrees = (attempt(() => readdirSync(join(common, 'worktrees'))) ?? []).flatMap(
    (name) => pathIn(join(common, 'worktrees', name, 'gitdir')) ?? [],
  );
  return [top, ...[common, ...worktrees].filter((path) => /[\\/]\.git$/.test(path)).map(dirname)];
}

function pathIn(file: string, label = ''): string | undefined {
  return attempt(() => resolve(dirname(file), readFileSync(file, 'utf8').replace(label, '').trim()));
}

function asPrefix(path: string): string {
  return `${path.normalize().replaceAll('\\', '/').replace(/\/$/, '')}/`;
}

function attempt<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch {
    return undefined;
  }
}
