import { existsSync, rmdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { attempt, messageOf, oneLine, shellLine } from '@confer/host';
import type { CleanInput, CleanOutput } from '@confer/protocol';
import type { WorkflowContext } from '../context.js';
import { Branches } from '../git/branches.js';
import { isMerging } from '../git/commit.js';
import { gitIn, listPaths, listUncommitted } from '../git/git.js';
import { findSubmoduleWork } from '../git/strays.js';
import { locateWorktree, openWorktree, type Worktree } from '../git/worktrees.js';
import { isOpen } from '../rules/run.js';
import { identify } from '../state/caller.js';
import { type Grant, treeFile } from '../state/grant.js';
import { transact } from '../state/streams.js';
import { findWork, isOwner, listWorkHere, requireOwner, type Work, worktreesOf } from '../views/work.js';

/** Removes the worktrees and branches whose work is merged, and says why the others stay. */
export async function cleanWork(context: WorkflowContext, input: CleanInput): Promise<CleanOutput> {
  const result: CleanOutput = { removed: [], kept: [] };
  for (const work of await chooseWork(context, input)) {
    for (const worktree of allWorktreesOf(work)) {
      const { branch, path } = worktree;
      try {
        const verdict = await judgeWorktree(context, work, worktree);
        if (verdict === 'absent') continue;
        if ('reason' in verdict) {
          result.kept.push({ branch, path, reason: verdict.reason });
          continue;
        }
        if (!input.dryRun) await remove(context, work, worktree, verdict);
        result.removed.push({ branch, path });
      } catch (error) {
        result.kept.push({ branch, path, reason: `git says: ${oneLine(messageOf(error))}` });
      }
    }
  }
  return result;
}

async function chooseWork(context: WorkflowContext, { as, workflow, all }: CleanInput): Promise<Work[]> {
  const caller = await identify(context, as);
  const hasWorktrees = ({ repository }: Grant): boolean => repository !== undefined;
  if (!all || workflow !== undefined || caller.insideTree) {
    const work = await findWork(context, caller, workflow, hasWorktrees);
    requireOwner(work, caller, 'clean');
    return [work];
  }
  const own: Work[] = [];
  for await (const work of listWorkHere(context, hasWorktrees)) if (isOwner(work, caller)) own.push(work);
  return own;
}

/** For a whole spawn, also those of its planner, its dropped tasks and what its members spawned. */
function allWorktreesOf(work: Work): Worktree[] {
  const { tree, grant, run, session } = work;
  const isWhole = run ? run.id === tree.id : !tree.sessions.has(session.parentId);
  return isWhole ? [...tree.worktrees.keys()].map((id) => locateWorktree(grant, tree, id)) : worktreesOf(work);
}

interface Removable {
  /** The branch's last commit. Null where only the worktree is left. */
  tip: string | null;
  isMerged: boolean;
}

async function judgeWorktree(
  context: WorkflowContext,
  { id, tree }: Work,
  worktree: Worktree,
): Promise<'absent' | { reason: string } | Removable> {
  const { path, branch, repository } = worktree;
  const merged = tree.worktrees.get(worktree.id)?.merged ?? null;
  const { state, commit } = await new Branches(gitIn(context, repository.top)).describe(
    { ...repository, branch, merged },
    true,
  );
  if (state === 'gone' && !existsSync(path)) return 'absent';
  if (tree.isBusy) return { reason: 'its agents are still at work' };
  if ([...tree.runs.values()].some(isOpen))
    return { reason: `its workflow is still open; to end it: vflow stop ${id}` };
  const unsaved = existsSync(path) ? await findUnsavedWork(context, worktree) : undefined;
  if (unsaved) return { reason: unsaved };
  if (state === 'unmerged') {
    const discard = `${shellLine(['git', 'worktree', 'remove', path])}; ${shellLine(['git', 'branch', '-D', branch])}`;
    return { reason: `it is not merged; to merge it: vflow merge ${id}; to throw it away: ${discard}` };
  }
  return { tip: commit, isMerged: state === 'merged' };
}

async function findUnsavedWork(context: WorkflowContext, worktree: Worktree): Promise<string | undefined> {
  const git = await openWorktree(context, worktree);
  const files = await listUncommitted(git);
  if (files.length > 0) return `it has uncommitted work: ${listPaths(files)}`;
  if (isMerging(worktree)) return 'a merge is open in it';
  const onNoBranch = await git(['rev-list', '--max-count=1', 'HEAD', '--not', '--branches']);
  if (onNoBranch) return 'it has commits that are on no branch';
  return (await findSubmoduleWork(context, git, worktree))[0];
}

async function remove(
  context: WorkflowContext,
  { tree }: Work,
  worktree: Worktree,
  { tip, isMerged }: Removable,
): Promise<void> {
  const { id, path, branch, gitFolder, repository } = worktree;
  const git = gitIn(context, repository.top);
  // Without the flag, git refuses any worktree that has submodules. They have been looked at.
  if (existsSync(gitFolder)) await git(['worktree', 'remove', '--force', path]);
  // Unlike deleting the reference, this refuses a branch that the user has checked out.
  if (tip) await git(['branch', '--delete', '--force', branch]);
  rmSync(treeFile(context, tree.id, `.${id}.ready`), { force: true });
  attempt(() => rmdirSync(dirname(path)));
  if (!tip || !isMerged || tree.worktrees.get(id)?.merged) return;
  // Merged by other means, which git can no longer show.
  const into = await git(['rev-parse', '--abbrev-ref', 'HEAD']);
  await transact(context, tree.id, (draft) =>
    draft.add('worktree', { id, merged: { into, commit: tip, result: tip } }),
  );
}
