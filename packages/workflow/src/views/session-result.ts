import type { SessionResult } from '@confer/protocol';
import type { WorkflowContext } from '../context.js';
import { explainDenial, resumeCommand } from '../handoffs/remedies.js';
import { describeCheck } from '../handoffs/verdicts.js';
import type { Member } from '../state/member.js';
import type { Tree } from '../state/tree.js';
import { asStaleCheck, BranchViews } from './branches.js';
import { describeHealth, listWorktrees, viewCheck } from './status.js';

/** How a plain spawn stands. `completed` says that its last turn ended normally, and passed its check if it has one. */
export async function describeResult(
  context: WorkflowContext,
  tree: Tree,
  session: Member,
  isSupervised: boolean,
): Promise<SessionResult> {
  const { id, lastEnd, workspace, hasCheck, awaitsCheck } = session;
  const { state, error } = describeHealth(tree, session, isSupervised);
  const worktrees = await new BranchViews(context).describe(tree.id, listWorktrees(tree, [workspace]));
  const recorded = hasCheck ? viewCheck(session.check ?? null, awaitsCheck && isSupervised) : null;
  const tip = worktrees[0]?.commit;
  const check = tip && tip !== recorded?.commit ? asStaleCheck(recorded) : recorded;
  const isStalled = !isSupervised && (awaitsCheck || state === 'queued');
  const problem = findProblem(session, isStalled ? 'its supervisor is gone' : error, state === 'waiting');
  const isDone = state === 'waiting' && lastEnd?.outcome === 'done' && !problem;
  return {
    sessionId: id,
    state,
    completed: isDone && (check === null || check.status === 'passed'),
    result: lastEnd?.reply ?? null,
    error: problem ? `${problem.reason}; to carry on: ${resumeCommand(id, problem.remedy)}` : null,
    worktrees,
    check,
  };
}

function findProblem(
  { lastEnd, check, failedChecks }: Member,
  error: string | null,
  isIdle: boolean,
): { reason: string; remedy?: string[] } | undefined {
  if (error) return { reason: error, remedy: lastEnd?.remedy };
  if (!isIdle) return undefined;
  if (check && !check.passed) {
    const remedy = ['--max-rounds', String(failedChecks * 2)];
    return { reason: `the check failed: ${describeCheck(check, check.commit)}`, remedy };
  }
  // What it was refused does not matter where the owner's own check has passed.
  return lastEnd?.denied && !check?.passed ? explainDenial(lastEnd.denied) : undefined;
}
