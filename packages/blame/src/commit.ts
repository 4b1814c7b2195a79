import { addLine, type Change } from './change.js';
import type { Git } from './git.js';
import { comparable } from './lines.js';

/** How `git merge --squash` and the forges list the commits that they squash. */
const SQUASHED_SUBJECT = /^(?:\* |Date: .*\n\n {4})(\S.*)$/gm;
/** What a forge adds to the subject of a merged request. */
const REQUEST_NUMBER = / \([#!]\d+\)$/;

/** A commit's subject and times. It has no lines yet. */
export async function describeCommits(git: Git, hashes: readonly string[]): Promise<Map<string, Change>> {
  const format = '--format=%H%n%at%n%ct%n%s%n%b';
  const text =
    hashes.length > 0 ? await git('log', '--no-walk', '-z', '--encoding=UTF-8', format, ...hashes, '--') : '';
  const changes = new Map<string, Change>();
  for (const record of (text ?? '').split('\0').filter(Boolean)) {
    const [hash = '', authored, committed, subject = '', ...body] = record.split('\n');
    const squashed = [...body.join('\n').matchAll(SQUASHED_SUBJECT)].map(([, earlier = '']) => earlier);
    const unnumbered = REQUEST_NUMBER.test(subject) ? [subject.replace(REQUEST_NUMBER, '')] : [];
    changes.set(hash, {
      commit: { hash, subject, earlierSubjects: [...unnumbered, ...squashed] },
      authoredAt: Number(authored) * 1000,
      committedAt: Math.max(Number(authored), Number(committed)) * 1000,
      lines: new Map(),
      share: 1,
    });
  }
  return changes;
}

/** A commit with the lines that it added. A merge has all that it brought in. */
export async function changeOfCommit(git: Git, hash: string): Promise<Change | undefined> {
  const options = ['--format=', '--unified=0', '--no-ext-diff', '--no-textconv', '--no-prefix', '--find-renames'];
  const [described, diff = ''] = await Promise.all([
    describeCommits(git, [hash]),
    git('show', ...options, '-m', '--first-parent', hash, '--'),
  ]);
  const change = described.get(hash);
  if (!change) return undefined;

  const removed = new Set<string>();
  let path = '';
  let isInHeader = false;
  for (const line of diff.split('\n')) {
    if (line.startsWith('diff ')) isInHeader = true;
    else if (line.startsWith('@@')) isInHeader = false;
    else if (isInHeader && line.startsWith('+++ ')) path = line.slice(4).trimEnd().replace(/^"|"$/g, '');
    else if (!isInHeader && line.startsWith('+')) addLine(change.lines, line.slice(1), [path]);
    else if (!isInHeader && line.startsWith('-')) removed.add(comparable(line.slice(1)));
  }
  // A line that was only moved or indented was written earlier.
  for (const line of removed) change.lines.delete(line);
  return change;
}
