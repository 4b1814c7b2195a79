import { existsSync } from 'node:fs';
import { messageOf } from '@confer/host';
import { ConferError, type DiffInput, type DiffOutput } from '@confer/protocol';
import type { WorkflowContext } from '../context.js';
import { withoutContained } from '../git/commit.js';
import { findCommit, type Git, gitIn, isCommitId, listPaths, listUncommitted } from '../git/git.js';
import { withFiles } from '../git/snapshot.js';
import { openWorktree, type Worktree } from '../git/worktrees.js';
import { isOpen } from '../rules/run.js';
import { identify } from '../state/caller.js';
import { findWork, requireParty, type Work, worktreesOf } from '../views/work.js';

type Diff = DiffOutput['diffs'][number];
type Compare = (git: Git, base: string, target: string) => Promise<string>;

/** What a workflow or a plain spawn has changed so far. */
export async function diffWork(context: WorkflowContext, input: DiffInput): Promise<DiffOutput> {
  const caller = await identify(context, input.as);
  const work = await findWork(context, caller, input.workflow);
  requireParty(work, caller);
  return diffOf(context, work, input.stat);
}

export async function diffOf(context: WorkflowContext, work: Work, isStat = false): Promise<DiffOutput> {
  const flags = ['--no-ext-diff', '--no-color', '--find-renames', ...(isStat ? ['--stat'] : [])];
  const compare: Compare = (git, base, target) => git(['diff', ...flags, base, target, '--']);
  const result: DiffOutput = { id: work.id, title: work.title, diffs: [], warnings: [] };
  try {
    const isInPlace = work.run ? work.tree.workspaceOf(work.run) === null : work.session.workspace === null;
    if (isInPlace) result.diffs.push(await diffInPlace(context, work, compare));
    for (const worktree of await worktreesToShow(context, work))
      result.diffs.push(await diffWorktree(context, work, worktree, compare, result.warnings));
  } catch (cause) {
    throw ConferError.is(cause)
      ? cause
      : new ConferError('unavailable', `git cannot show it: ${messageOf(cause)}`, { cause });
  }
  return result;
}

async function diffInPlace(context: WorkflowContext, { grant, run }: Work, compare: Compare): Promise<Diff> {
  const { cwd, snapshot: base } = grant;
  if (!base) {
    throw new ConferError('unavailable', `there is no record of how ${cwd} was before the work`, {
      hint: 'that takes a git repository with a commit, and at most 5,000 untracked files',
    });
  }
  const git = gitIn(context, cwd);
  // Once it has ended, what changes in the directory is no longer its work.
  const text =
    run && !isOpen(run) && isCommitId(run.commit)
      ? await compare(git, base, run.commit)
      : await withFiles(context, git, cwd, { saves: false }, (files, inCopy) => compare(inCopy, base, files));
  return { branch: null, base, text };
}

/** A branch that another one holds would only be shown twice. */
async function worktreesToShow(context: WorkflowContext, work: Work): Promise<Worktree[]> {
  const all = worktreesOf(work);
  const [first] = all;
  if (!first || all.length === 1 || (work.run && isOpen(work.run) && !work.run.reported)) return all;
  const names = await withoutContained(
    gitIn(context, first.repository.top),
    all.map(({ branch }) => branch),
  );
  return names.length > 0 ? all.filter(({ branch }) => names.includes(branch)) : all;
}

async function diffWorktree(
  context: WorkflowContext,
  { tree }: Work,
  worktree: Worktree,
  compare: Compare,
  warnings: string[],
): Promise<Diff> {
  const { id, path, branch, repository } = worktree;
  const base = repository.baseCommit;
  const recorded = tree.worktrees.get(id);
  warnings.push(...(recorded?.warnings ?? []));
  const own = existsSync(path) ? await openWorktree(context, worktree) : undefined;
  const uncommitted = own ? await listUncommitted(own) : [];
  if (own && uncommitted.length > 0) {
    warnings.push(`this includes what is not committed yet in ${path}: ${listPaths(uncommitted)}`);
    const text = await withFiles(context, own, path, { saves: false }, (files, inCopy) => compare(inCopy, base, files));
    return { branch, base, text };
  }
  const git = gitIn(context, repository.top);
  const target = (await findCommit(git, `refs/heads/${branch}`)) ?? recorded?.merged?.commit;
  if (!isCommitId(target)) throw new ConferError('not_found', `the branch ${branch} is gone`);
  return { branch, base, text: await compare(git, base, target) };
}
