// Work in the user's own directory is never committed for them. To have something that a check and a review can be
// of, its files are saved as a commit that is on no branch, by way of a copy of the index. Nothing of the user's moves.
import { copyFileSync, existsSync, lstatSync, mkdirSync, mkdtempSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryRoot } from '@confer/host';
import type { WorkflowContext } from '../context.js';
import { type Git, splitPaths } from './git.js';

/** Untracked data sets and build outputs are not copied into the repository. */
const MAX_NEW_FILE_BYTES = 5 * 1024 * 1024;
const MAX_NEW_FILES = 5000;
const AUTHOR = { GIT_AUTHOR_NAME: 'Confer', GIT_AUTHOR_EMAIL: 'confer@localhost' };
const COMMITTER = { GIT_COMMITTER_NAME: 'Confer', GIT_COMMITTER_EMAIL: 'confer@localhost' };

/** The files below `cwd` as a commit: one of the `known` ones or HEAD where they are the same, and else a new one. */
export function takeSnapshot(context: WorkflowContext, git: Git, cwd: string, known: string[] = []): Promise<string> {
  return withFiles(context, git, cwd, { saves: true }, async (tree) => {
    const same = await findSame(git, tree, [...known, 'HEAD']);
    return (
      same ??
      git(['commit-tree', '--no-gpg-sign', '-p', 'HEAD', '-m', 'Snapshot', tree], { env: { ...AUTHOR, ...COMMITTER } })
    );
  });
}

/** The first of the commits that has just this tree. */
export async function findSame(git: Git, tree: string, commits: string[]): Promise<string | undefined> {
  for (const commit of commits) {
    const own = await git(['rev-parse', '--verify', '--quiet', `${commit}^{tree}`], { answers: [1] });
    if (own === tree) return git(['rev-parse', commit]);
  }
  return undefined;
}

/** Gives `use` the files as a tree. Unless it `saves`, the repository is only read, as a sandbox demands. */
export async function withFiles<T>(
  { host }: WorkflowContext,
  git: Git,
  cwd: string,
  { saves }: { saves: boolean },
  use: (tree: string, git: Git) => Promise<T>,
): Promise<T> {
  const paths = await git(['rev-parse', '--path-format=absolute', '--git-path', 'index', '--git-path', 'objects']);
  const [index = '', objects = ''] = paths.split('\n');
  const scratch = mkdtempSync(join(temporaryRoot(host), 'confer-snapshot-'));
  try {
    const env: Record<string, string> = { GIT_INDEX_FILE: join(scratch, 'index') };
    if (existsSync(index)) copyWithTime(index, join(scratch, 'index'));
    if (!saves) {
      mkdirSync(join(scratch, 'objects'));
      Object.assign(env, {
        GIT_OBJECT_DIRECTORY: join(scratch, 'objects'),
        GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(objects),
      });
    }
    const inCopy: Git = (args, options) => git(['-c', 'core.splitIndex=false', ...args], { ...options, env });
    const changed = splitPaths(
      await inCopy(['diff-files', '--name-only', '--relative', '-z', '--ignore-submodules=dirty']),
    );
    const input = [...changed, ...(await listNewFiles(inCopy, cwd))].map((path) => `${path}\0`).join('');
    await inCopy(['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], { input });
    return await use(await inCopy(['write-tree']), inCopy);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** Git tells by the index's time whether a file may have changed within the same second. */
function copyWithTime(from: string, to: string): void {
  const { atime, mtime } = statSync(from);
  copyFileSync(from, to);
  utimesSync(to, atime, mtime);
}

async function listNewFiles(git: Git, cwd: string): Promise<string[]> {
  const paths = splitPaths(await git(['ls-files', '--others', '--exclude-standard', '-z']));
  if (paths.length > MAX_NEW_FILES)
    throw new Error(`${cwd} has over ${MAX_NEW_FILES} files that are neither tracked nor ignored`);
  return paths.filter((path) => {
    const stats = lstatSync(join(cwd, path), { throwIfNoEntry: false });
    return stats !== undefined && !stats.isDirectory() && stats.size <= MAX_NEW_FILE_BYTES;
  });
}
