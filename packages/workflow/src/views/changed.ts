import { isStale } from '@confer/protocol/internal';
import type { WorkflowContext } from '../context.js';
import { gitIn, isCommitId } from '../git/git.js';
import { findSame, withFiles } from '../git/snapshot.js';
import type { Grant } from '../state/grant.js';
import { BranchViews } from './branches.js';
import type { FoundWorkflow } from './find.js';
import { describeWorkflow } from './status.js';

/** Whether the work is no longer the commit that passed. It only reads, and is false where git cannot tell. */
export async function hasWorkChanged(
  context: WorkflowContext,
  { tree, run }: FoundWorkflow,
  { cwd }: Grant,
): Promise<boolean> {
  if (tree.workspaceOf(run)) {
    const { run: view } = await new BranchViews(context, false).addTo(tree.id, describeWorkflow(tree, run, true));
    return isStale(view);
  }
  // Tasks in one directory change it all the time, and only their whole is held to a commit.
  if (run.task || !isCommitId(run.commit)) return false;
  const passed = [run.commit, run.check?.leftBehind].filter(isCommitId);
  const compare = withFiles(context, gitIn(context, cwd), cwd, { saves: false }, (files, git) =>
    findSame(git, files, passed),
  );
  return compare.then(
    (same) => same === undefined,
    () => false,
  );
}
