import { statSync } from 'node:fs';
import { dirname } from 'node:path';
import { absolutePath, attempt, type Host } from '@confer/host';
import { ConferError } from '@confer/protocol';
import type { Change } from './change.js';
import { changeOfCommit } from './commit.js';
import { changesOfFile, type LineRange } from './file.js';
import { gitIn } from './git.js';

/** `:12`, `:12-20` and `:12,20`; a compiler's `:12:5`; and a forge's `#L12-L20`. */
const LINES = /^(.+?)(?::L?|#L)(\d{1,9})(?:[-,]L?(\d{1,9})|:\d+)?:?$/s;

export interface Target {
  type: 'commit' | 'file';
  /** A directory of its repository. */
  folder: string;
  changes: Change[];
  warnings: string[];
}

/** A file that exists goes before a commit of the same name. */
export async function findTarget(where: { host: Host; cwd: string }, typed: string): Promise<Target> {
  const { host, cwd } = where;
  const statsOf = (name: string) => attempt(() => statSync(absolutePath(where, name)));
  if (!statsOf('.')?.isDirectory()) throw new ConferError('not_found', `${cwd} is not a directory`);

  const [, name, first, last] = statsOf(typed) ? [typed, typed] : (LINES.exec(typed) ?? []);
  if (name !== undefined && statsOf(name)?.isFile()) {
    const path = absolutePath(where, name);
    const folder = dirname(path);
    return { type: 'file', folder, ...(await changesOfFile(gitIn(host, folder), path, rangeOf(first, last))) };
  }

  const git = gitIn(host, cwd);
  const hash = await git('rev-parse', '--verify', '--quiet', '--end-of-options', `${typed}^{commit}`);
  const change = hash && (await changeOfCommit(git, hash.trim()));
  if (change) return { type: 'commit', folder: cwd, changes: [change], warnings: [] };

  if (statsOf(typed)?.isDirectory()) {
    throw new ConferError('validation_error', `${typed} is a directory`, { hint: 'name a file in it, or a commit' });
  }
  const isRepository = (await git('rev-parse', '--git-dir')) !== undefined;
  const reason = isRepository
    ? 'nor a commit of this repository'
    : `and git finds no repository that it may use in ${cwd}`;
  throw new ConferError('not_found', `"${typed}" is not a file, ${reason}`, {
    hint: 'give a commit, as HEAD~2 or 4e9ecda, or a file with its lines, as src/cart.ts:10-20',
  });
}

function rangeOf(first: string | undefined, last = first): LineRange | undefined {
  if (first === undefined) return undefined;
  const range = { first: Number(first), last: Number(last) };
  if (range.first >= 1 && range.last >= range.first) return range;
  throw new ConferError('validation_error', `${first}-${last} is not a range of lines`, {
    hint: 'lines count from 1, and the smaller number comes first',
  });
}
