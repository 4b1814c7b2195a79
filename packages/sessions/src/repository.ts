// Git's own files are read, and git is never run.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { attempt } from '@confer/host';

/** The repository around `folder` with all its worktrees, or the folder alone outside any. */
export function repositoryFolders(folder: string): string[] {
  const { top, common } = repositoryAround(folder) ?? {};
  if (!top || !common) return [folder];
  const worktrees = (attempt(() => readdirSync(join(common, 'worktrees'))) ?? []).flatMap(
    (name) => pathIn(join(common, 'worktrees', name, 'gitdir')) ?? [],
  );
  return [top, ...[common, ...worktrees].filter((path) => /[\\/]\.git$/.test(path)).map(dirname)];
}

/** What names the repository around `folder` on every machine: its remote `origin`, or else its first. */
export function remoteOf(folder: string): string | undefined {
  const { common } = repositoryAround(folder) ?? {};
  const config = (common && attempt(() => readFileSync(join(common, 'config'), 'utf8'))) ?? '';
  const remotes = config.split(/^\s*\[/m).filter((section) => /^remote\s/i.test(section));
  const section = remotes.find((remote) => /^remote\s+"origin"/i.test(remote)) ?? remotes[0];
  const url = /^\s*url\s*=\s*"?([^"\r\n]+)/im.exec(section ?? '')?.[1];
  return url === undefined ? undefined : remoteName(url);
}

/** A remote as host/path, without what differs between clones: scheme, credentials, port, letter case and `.git`. */
export function remoteName(url: string): string {
  return url
    .trim()
    .replace(/^[a-z+]+:\/\/(?:[^/]*@)?([^/:]*)(?::\d*)?/i, '$1')
    .replace(/^(?:[^/@]*@)?([^/:]{2,}):\/?/, '$1/')
    .replace(/(\.git)?\/*([?#].*)?$/i, '')
    .toLowerCase();
}

function repositoryAround(folder: string): { top: string; common: string } | undefined {
  let top = folder;
  while (!existsSync(join(top, '.git'))) {
    if (dirname(top) === top) return undefined;
    top = dirname(top);
  }
  // In a worktree, `.git` is a file that points into the main repository's own.
  const gitFolder = pathIn(join(top, '.git'), 'gitdir:') ?? join(top, '.git');
  return { top, common: pathIn(join(gitFolder, 'commondir')) ?? gitFolder };
}

function pathIn(file: string, label = ''): string | undefined {
  return attempt(() => resolve(dirname(file), readFileSync(file, 'utf8').replace(label, '').trim()));
}
