// Putting an agent's work on its branch, since its sandbox may not let it, and bringing in the branches that it needs.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '@confer/host';
import { findCommit, type Git, isAncestor, listPaths, listUncommitted, splitPaths } from './git.js';
import type { Worktree } from './worktrees.js';

const CONFLICT_MARKER = /^(<{7}|>{7})( |\r?$)/m;

/** The work cannot go on its branch as it is, and the agent that did it can mend that. */
export class UnfitWork extends Error {}

export function isMerging({ gitFolder }: Worktree): boolean {
  return existsSync(join(gitFolder, 'MERGE_HEAD'));
}

/** Commits all that is in the worktree, and concludes a merge. `conflicts` are files that have had markers. */
export async function commitAll(
  git: Git,
  worktree: Worktree,
  message: string,
  conflicts: string[] = [],
): Promise<void> {
  await returnToBranch(git, worktree);
  const marked = findMarkers(worktree, [...conflicts, ...(await listUnmerged(git))]);
  if (marked.length > 0)
    throw new UnfitWork(
      `conflict markers remain in ${listPaths(marked)}, in ${worktree.path}, so it was not committed`,
    );
  if (!isMerging(worktree) && (await listUncommitted(git)).length === 0) return;
  await git(['add', '--all']);
  const staged = await git(['diff', '--cached', '--name-only', '--ignore-submodules=dirty']);
  if (staged || isMerging(worktree)) await git(['commit', '--cleanup=whitespace', '--message', message]);
}

/** Work on a branch that the agent made from its own simply becomes its own. Nothing is committed on another. */
async function returnToBranch(git: Git, { branch, path, gitFolder }: Worktree): Promise<void> {
  if (['rebase-merge', 'rebase-apply'].some((name) => existsSync(join(gitFolder, name))))
    throw new UnfitWork(`a rebase is under way in ${path}`);
  const own = `refs/heads/${branch}`;
  const current = await git(['symbolic-ref', '--quiet', 'HEAD'], { answers: [1] });
  if (current === own) return;
  const [head, tip] = [await findCommit(git, 'HEAD'), await findCommit(git, own)];
  if (!head || (tip && !(await isAncestor(git, tip, head)))) {
    const where = current ? `the branch ${current.replace('refs/heads/', '')}` : `the commit ${head?.slice(0, 8)}`;
    throw new UnfitWork(`the work is on ${where}, in ${path}, which does not continue ${branch}`);
  }
  await git(['update-ref', own, head]);
  await git(['symbolic-ref', 'HEAD', own]);
}

export function findMarkers({ path }: Worktree, files: string[]): string[] {
  return [...new Set(files)].filter((file) =>
    CONFLICT_MARKER.test(attempt(() => readFileSync(join(path, file), 'utf8')) ?? ''),
  );
}

export async function listUnmerged(git: Git): Promise<string[]> {
  return splitPaths(await git(['diff', '--name-only', '-z', '--diff-filter=U']));
}

export interface Conflict {
  branch: string;
  files: string[];
}

/** Merges those of the branches that merge cleanly into a clean worktree, and gives the first that does not. */
export async function mergeCleanOnes(git: Git, branches: string[]): Promise<Conflict | undefined> {
  let first: Conflict | undefined;
  for (const branch of await withoutContained(git, branches)) {
    const files = await startMerge(git, branch);
    if (files.length === 0) continue;
    await git(['merge', '--abort']);
    first ??= { branch, files };
  }
  return first;
}

/** Gives the files in conflict. Where there are any, the merge stays open. */
export async function startMerge(git: Git, branch: string): Promise<string[]> {
  try {
    // The flags undo settings that would make it ask, refuse, or stop short of a commit.
    await git([
      'merge',
      '--no-edit',
      '--ff',
      '--commit',
      '--no-squash',
      '--no-verify-signatures',
      `refs/heads/${branch}`,
    ]);
    return [];
  } catch (error) {
    const files = await listUnmerged(git);
    if (files.length === 0) throw error;
    return files;
  }
}

/**
 * Leaves out a branch that another holds: where the later one has resolved a conflict between two earlier ones,
 * merging those by themselves would meet it again. One that is gone is left out too.
 */
export async function withoutContained(git: Git, branches: string[]): Promise<string[]> {
  const byTip = new Map<string, string>();
  for (const branch of branches) {
    const tip = await findCommit(git, `refs/heads/${branch}`);
    if (tip) byTip.set(tip, branch);
  }
  if (byTip.size < 2) return [...byTip.values()];
  const independent = (await git(['merge-base', '--independent', ...byTip.keys()])).split('\n');
  return [...byTip].filter(([tip]) => independent.includes(tip)).map(([, branch]) => branch);
}
