// The journal knows a branch as the supervisor last saw it. These views add what git says of it now.
import { attempt } from '@confer/host';
import type { CheckView, RunView, WorkflowStatus, WorktreeView } from '@confer/protocol';
import type { WorkflowContext } from '../context.js';
import { Branches } from '../git/branches.js';
import { gitIn } from '../git/git.js';
import { readGrant } from '../state/grant.js';
import { isSupervised } from '../state/lease.js';
import type { FoundWorkflow } from './find.js';
import { describeWorkflow } from './status.js';

/** How a workflow stands, by the journal, its supervisor and git. */
export async function currentStatus(context: WorkflowContext, { tree, run }: FoundWorkflow): Promise<WorkflowStatus> {
  const status = describeWorkflow(tree, run, await isSupervised(context, tree));
  return new BranchViews(context).addTo(tree.id, status);
}

export class BranchViews {
  readonly #repositories = new Map<string, Branches>();

  constructor(
    readonly context: WorkflowContext,
    /** A list is not, as it would cost a trial merge for each branch. */
    readonly isThorough = true,
  ) {}

  /** Where git cannot be asked, as when the repository has moved, they stay as they are. */
  async describe(treeId: string, worktrees: WorktreeView[]): Promise<WorktreeView[]> {
    const top = worktrees.length > 0 ? attempt(() => readGrant(this.context, treeId).repository?.top) : undefined;
    if (!top) return worktrees;
    const branches = this.#repositories.get(top) ?? new Branches(gitIn(this.context, top));
    this.#repositories.set(top, branches);
    const described = worktrees.map(async (worktree) => ({
      ...worktree,
      ...(await branches.describe(worktree, this.isThorough)),
    }));
    return Promise.all(described).catch(() => worktrees);
  }

  async addTo(treeId: string, status: WorkflowStatus): Promise<WorkflowStatus> {
    if (status.worktrees.length === 0) return status;
    const worktrees = await this.describe(treeId, status.worktrees);
    const hasMoved = ({ branch, commit }: RunView): boolean => {
      const tip = worktrees.find((worktree) => worktree.branch === branch)?.commit;
      return Boolean(commit && tip && tip !== commit);
    };
    const tasks = status.tasks.map((task) => (hasMoved(task.run) ? { ...task, run: asStale(task.run) } : task));
    const isStale = hasMoved(status.run) || status.tasks.some(({ run, dropped }) => !dropped && hasMoved(run));
    const run = isStale ? asStale(status.run) : status.run;
    const proposal = status.proposal && { ...status.proposal, run, executionTasks: tasks };
    return { ...status, run, tasks, proposal, worktrees };
  }
}

function asStale(run: RunView): RunView {
  return {
    ...run,
    check: asStaleCheck(run.check),
    review: run.review && { ...run.review, status: 'stale' },
    reviewStatus: run.reviewStatus === 'passed' ? 'pending' : run.reviewStatus,
  };
}

export function asStaleCheck(check: CheckView | null): CheckView | null {
  return check?.status === 'passed' ? { ...check, status: 'stale' } : check;
}
