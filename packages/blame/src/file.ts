import { readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { count, decodeText } from '@confer/host';
import { ConferError } from '@confer/protocol';
import { addLine, type Change } from './change.js';
import { describeCommits } from './commit.js';
import type { Git } from './git.js';

const MAX_FILE_MIB = 16;
const MAX_COMMITS = 100;
/** A line such as `}` is known by the lines near it that came with it. */
const NEIGHBOURS = 5;
const UNCOMMITTED = '';

export interface LineRange {
  first: number;
  last: number;
}

interface Origin {
  hash: string;
  /** The file's name in that commit. */
  path?: string;
}

/** The changes that a file's lines come from, those with the most lines first. `git` runs in the file's folder. */
export async function changesOfFile(
  git: Git,
  path: string,
  range: LineRange | undefined,
): Promise<{ changes: Change[]; warnings: string[] }> {
  const { size, mtimeMs } = statSync(path);
  if (size > MAX_FILE_MIB * 2 ** 20) throw new ConferError('limit', `${path} is over ${MAX_FILE_MIB} MiB`);
  const lines = decodeText(readFileSync(path)).replace(/\n$/, '').split('\n');
  const { first = 1, last = lines.length } = range ?? {};
  if (first > lines.length) {
    throw new ConferError('validation_error', `${path} has only ${count(lines.length, 'line')}`);
  }
  const asked = { first, last: Math.min(last, lines.length) };
  const around = { first: Math.max(1, first - NEIGHBOURS), last: Math.min(lines.length, last + NEIGHBOURS) };
  const origins = await findOrigins(git, basename(path), around);
  const hashAt = (number: number): string => origins.get(number)?.hash ?? UNCOMMITTED;

  const sizes = new Map<string, number>();
  for (const number of numbersIn(asked)) sizes.set(hashAt(number), (sizes.get(hashAt(number)) ?? 0) + 1);
  const hashes = [...sizes].sort((a, b) => b[1] - a[1]).map(([hash]) => hash);
  const chosen = hashes.slice(0, MAX_COMMITS);
  const changes = await describeCommits(
    git,
    chosen.filter((hash) => hash !== UNCOMMITTED),
  );
  changes.set(UNCOMMITTED, { authoredAt: mtimeMs, committedAt: Infinity, lines: new Map(), share: 0 });

  function addLines(among: LineRange, wanted: ReadonlySet<string>): void {
    for (const number of numbersIn(among)) {
      const change = wanted.has(hashAt(number)) ? changes.get(hashAt(number)) : undefined;
      if (change) addLine(change.lines, lines[number - 1] ?? '', [path, origins.get(number)?.path ?? path]);
    }
  }
  addLines(asked, new Set(chosen));
  addLines(around, new Set(chosen.filter((hash) => changes.get(hash)?.lines.size === 0)));

  const left = hashes.length - chosen.length;
  return {
    changes: chosen.flatMap((hash) => {
      const change = changes.get(hash);
      return change ? { ...change, share: (sizes.get(hash) ?? 0) / (asked.last - asked.first + 1) } : [];
    }),
    warnings: left > 0 ? [`${count(left, 'commit')} with the fewest lines were left out; name a range of lines`] : [],
  };
}

function numbersIn({ first, last }: LineRange): number[] {
  return Array.from({ length: last - first + 1 }, (_, at) => first + at);
}

/** By line number, the commit that each committed line comes from. A file that git does not know has none. */
async function findOrigins(git: Git, name: string, { first, last }: LineRange): Promise<Map<number, Origin>> {
  const text = await git('blame', '--porcelain', '-w', '-M', '--no-textconv', '-L', `${first},${last}`, '--', name);
  const byHash = new Map<string, Origin>();
  const origins = new Map<number, Origin>();
  let origin: Origin = { hash: UNCOMMITTED };
  for (const line of (text ?? '').split('\n')) {
    if (line.startsWith('filename ')) origin.path = line.slice('filename '.length);
    const [, hash, number] = /^([0-9a-f]{40,64}) \d+ (\d+)/.exec(line) ?? [];
    if (hash === undefined) continue;
    origin = byHash.get(hash) ?? { hash: /^0+$/.test(hash) ? UNCOMMITTED : hash };
    byHash.set(hash, origin);
    origins.set(Number(number), origin);
  }
  return origins;
}
