// Git's own files are read, and git is never run.
import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { attempt, isForeignPath } from '@confer/host';

/** The repository around `folder` with all its worktrees, or the folder alone outside any. */
export function repositoryFolders(folder: string): string[] {
  const { top, common } = repositoryAround(folder) ?? {};
  if (!top || !common) return [folder];
  const worktrees = (attempt(() => readdirSync(join(common, 'worktrees'))) ?? []).flatMap(
    (name) => pathIn(join(common, 'worktrees', name, 'gitdir')) ?? [],
  );
  return [top, ...[common, ...worktrees].filter((path) => /[\\/]\.git$/.test(path)).map(dirname)];
}

/** The checkout that holds the repository around `folder`, or the repository itself if that is bare. */
export function mainCheckoutOf(folder: string): string | undefined {
  const { common } = repositoryAround(folder) ?? {};
  if (!common) return undefined;
  const main = basename(common) === '.git' ? dirname(common) : common;
  return attempt(() => realpathSync(main));
}

/** `mainCheckoutOf`, for a folder that exists and is in one of the repository's other worktrees. */
export function worktreeOwnerOf(folder: string): string | undefined {
  const { top, common } = (existsSync(folder) && repositoryAround(folder)) || {};
  return top && common !== join(top, '.git') ? mainCheckoutOf(folder) : undefined;
}

/** The branches that a repository has, and those that its main checkout has merged. */
export function knownBranches(main: string): Set<string> {
  const common = repositoryAround(main)?.common ?? main;
  const read = (name: string): string => attempt(() => readFileSync(join(common, name), 'utf8')) ?? '';
  const loose = attempt(() => readdirSync(join(common, 'refs/heads'), { recursive: true, encoding: 'utf8' })) ?? [];
  const named = [
    ...read('packed-refs').matchAll(/ refs\/heads\/(\S+)/g),
    ...read('logs/HEAD').matchAll(/\tmerge (\S+):/g),
  ];
  return new Set([...loose.map((name) => name.replaceAll('\\', '/')), ...named.map(([, name = '']) => name)]);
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
  // Such a path would count as relative, and so lead to the repository around the current directory.
  if (isForeignPath(folder)) return undefined;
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
