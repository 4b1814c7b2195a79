import { existsSync } from 'node:fs';
import { messageOf, shellLine } from '@confer/host';
import { ConferError, type MergeInput, type MergeOutput, type RunView, type WorktreeView } from '@confer/protocol';
import type { WorkflowContext } from '../context.js';
import { type Conflict, withoutContained } from '../git/commit.js';
import { findCommit, type Git, gitIn, listPaths, listUncommitted } from '../git/git.js';
import { fastForward, type Incoming, planMerge } from '../git/merge.js';
import { findStrayWork } from '../git/strays.js';
import { openWorktree, titleOfWorkspace, type Worktree } from '../git/worktrees.js';
import { shortCommit } from '../handoffs/verdicts.js';
import { identify } from '../state/caller.js';
import { isSupervised } from '../state/lease.js';
import { transact } from '../state/streams.js';
import { currentStatus } from '../views/branches.js';
import { describeResult } from '../views/session-result.js';
import { findWork, requireOwner, type Work, worktreesOf } from '../views/work.js';

/** Merges finished work into the branch that the user has checked out. */
export async function mergeWork(context: WorkflowContext, input: MergeInput): Promise<MergeOutput> {
  const caller = await identify(context, input.as);
  const work = await findWork(context, caller, input.workflow);
  requireOwner(work, caller, 'merge');
  return merge(context, work, input).catch((cause: unknown) => {
    throw ConferError.is(cause)
      ? cause
      : new ConferError('unavailable', `git cannot merge it: ${messageOf(cause)}`, { cause });
  });
}

async function merge(context: WorkflowContext, work: Work, { squash, force }: MergeInput): Promise<MergeOutput> {
  const { id, title, tree, grant } = work;
  const worktrees = worktreesOf(work);
  if (!grant.repository || worktrees.length === 0) {
    const where = grant.repository ? 'it has no branch yet' : `its work was done in ${grant.cwd} itself`;
    throw new ConferError('wrong_state', `there is nothing to merge of "${title}": ${where}`, {
      hint: `vflow diff ${id}`,
    });
  }
  // The commits that are judged here are the ones that get merged, whatever the branches do meanwhile.
  const { objection, views } = await judgeWork(context, work);
  const strays = await findStrays(context, work, worktrees);
  const refusal =
    objection ?? (strays.length > 0 ? { reason: strays.join('; '), hint: 'see to that first' } : undefined);
  if (refusal && !force) {
    throw new ConferError('wrong_state', `"${title}" is not merged: ${refusal.reason}`, {
      hint: `${refusal.hint}; to merge it as it is: vflow merge ${id} --force`,
    });
  }

  const git = gitIn(context, grant.repository.top);
  const into = await findTargetBranch(git, grant.repository.top);
  const head = (await findCommit(git, 'HEAD')) ?? '';
  const incoming = await listIncoming(git, work, worktrees, views);
  const plan = await planMerge(git, head, incoming, squash ? title : undefined);
  if ('conflict' in plan) throw explainConflict(work, plan.conflict, into);
  if (plan.commit !== head) await fastForward(git, plan.commit);

  await transact(context, tree.id, (draft) => {
    for (const { id: workspace, branch } of worktrees) {
      const commit = views.find((view) => view.branch === branch)?.commit;
      if (commit) draft.add('worktree', { id: workspace, merged: { into, commit, result: plan.commit } });
    }
  });
  const warnings = await describeUncommitted(context, worktrees);
  if (plan.branches.length > 0) {
    const base = grant.repository.baseRef?.replace('refs/heads/', '') ?? into;
    if (base !== into) warnings.unshift(`it was started from ${base}, and not from ${into}`);
    if (!grant.checks?.length) warnings.unshift('no check was run on this work; vspawn --check names one');
    if (refusal) warnings.unshift(`merged although ${refusal.reason}`);
  }
  return { id, title, branches: plan.branches, into, commit: plan.commit, warnings };
}

interface Judgement {
  objection?: { reason: string; hint: string };
  views: WorktreeView[];
}

async function judgeWork(context: WorkflowContext, { id, tree, run, session }: Work): Promise<Judgement> {
  const again = `to have it checked again: vflow resume ${id} --wait`;
  if (session) {
    const result = await describeResult(context, tree, session, await isSupervised(context, tree));
    const { completed, error, check, state, worktrees: views } = result;
    if (completed) return { views };
    if (check?.status === 'stale' && state === 'waiting')
      return { views, objection: { reason: 'its check is stale', hint: again } };
    return { views, objection: { reason: error ?? `its session is ${state}`, hint: `vflow wait ${id}` } };
  }
  const { run: view, next, worktrees: views } = await currentStatus(context, { tree, run });
  if (view.state !== 'completed') {
    const hint = next?.role === 'owner' ? next.command : `vflow status ${id}`;
    return { views, objection: { reason: `the workflow is ${view.state}`, hint } };
  }
  const stale = describeStale(view);
  if (stale) return { views, objection: { reason: stale, hint: again } };
  if (run.verification && !run.isExamined)
    return { views, objection: { reason: 'its executor is at work again', hint: `vflow wait ${id}` } };
  return { views };
}

function describeStale({ check, review }: RunView): string | undefined {
  const stale = Object.entries({ check, review }).filter(([, verdict]) => verdict?.status === 'stale');
  const commit = stale[0]?.[1]?.commit;
  if (stale.length === 0) return undefined;
  const what = `${stale.map(([name]) => name).join(' and ')} ${stale.length > 1 ? 'are' : 'is'} stale`;
  return `its ${what}, as the work has changed${commit ? ` since ${shortCommit(commit)}` : ''}`;
}

/** Looked for anew, since the user may have seen to it. */
async function findStrays(context: WorkflowContext, { tree }: Work, worktrees: Worktree[]): Promise<string[]> {
  const found: string[] = [];
  for (const worktree of worktrees) {
    if (!existsSync(worktree.path) || !tree.worktrees.get(worktree.id)?.warnings?.length) continue;
    found.push(...(await findStrayWork(context, await openWorktree(context, worktree), worktree)));
  }
  return found;
}

async function findTargetBranch(git: Git, top: string): Promise<string> {
  const name = await git(['symbolic-ref', '--quiet', '--short', 'HEAD'], { answers: [1] });
  if (name) return name;
  throw new ConferError('wrong_state', `${top} is on no branch`, { hint: 'switch to the one to merge into' });
}

async function listIncoming(
  git: Git,
  { tree, title }: Work,
  worktrees: Worktree[],
  views: WorktreeView[],
): Promise<Incoming[]> {
  const lost = views.find(({ state, merged }) => state === 'gone' && !merged);
  if (lost) throw new ConferError('not_found', `the branch ${lost.branch} is gone`);
  const needed = await withoutContained(
    git,
    worktrees.map(({ branch }) => branch),
  );
  return worktrees.flatMap(({ id, branch }) => {
    const { commit, merged, state } = views.find((view) => view.branch === branch) ?? {};
    // After a squash, git cannot tell that it has these commits, and may see a conflict with what came later.
    const isSquashed = state === 'merged' && merged?.commit === commit;
    return commit && needed.includes(branch) && !isSquashed
      ? { branch, commit, title: titleOfWorkspace(tree, id) || title }
      : [];
  });
}

function explainConflict({ title }: Work, { branch, files }: Conflict, into: string): ConferError {
  const message = `"${title}" is not merged, and ${into} is as it was: ${branch} conflicts in ${listPaths(files)}`;
  return new ConferError('conflict', message, {
    hint: `to resolve it yourself: ${shellLine(['git', 'merge', branch])}`,
  });
}

async function describeUncommitted(context: WorkflowContext, worktrees: Worktree[]): Promise<string[]> {
  const notes: string[] = [];
  for (const worktree of worktrees.filter(({ path }) => existsSync(path))) {
    const files = await listUncommitted(await openWorktree(context, worktree));
    if (files.length > 0) notes.push(`left out, as it is not committed in ${worktree.path}: ${listPaths(files)}`);
  }
  return notes;
}
