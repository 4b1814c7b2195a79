import {
  ConferError,
  type SessionResult,
  type WaitForSessionInput,
  type WaitInput,
  type WorkflowStatus,
} from '@confer/protocol';
import type { WorkflowContext } from '../context.js';
import { describeCheck } from '../handoffs/verdicts.js';
import { commandFor, nextOf } from '../rules/next.js';
import { awaitsExamination, type Run } from '../rules/run.js';
import { identify } from '../state/caller.js';
import { isSupervised } from '../state/lease.js';
import type { Member } from '../state/member.js';
import { findTreeId, loadTree, streamName, transact } from '../state/streams.js';
import type { Tree } from '../state/tree.js';
import { BranchViews } from '../views/branches.js';
import { findPlainSpawn, latestHolder } from '../views/find.js';
import { describeHandoff, listHandoffs } from '../views/log.js';
import { describeResult } from '../views/session-result.js';
import { describeWorkflow } from '../views/status.js';
import { findOwnWorkflow } from './read.js';

/** A supervisor's death records nothing, so it is looked for this often. */
const RECHECK_MS = 500;
/** One is given this many looks to start before the tree counts as stalled. */
const GRACE_LOOKS = 6;

/** Looks at a tree after each change until `isOver`, or its supervisor is gone. False when the time ran out. */
export async function watchTree(
  context: WorkflowContext,
  treeId: string,
  isOver: (tree: Tree) => boolean,
  seconds = Infinity,
): Promise<{ tree: Tree; supervised: boolean; inTime: boolean }> {
  const deadline = performance.now() + seconds * 1000;
  let unsupervised = 0;
  for (;;) {
    const tree = await loadTree(context, treeId);
    const over = isOver(tree);
    const supervised = await isSupervised(context, tree);
    unsupervised = supervised ? 0 : unsupervised + 1;
    const inTime = over || unsupervised > GRACE_LOOKS;
    if (inTime || performance.now() >= deadline) return { tree, supervised, inTime };
    await context.store.journal.wait(
      streamName(treeId),
      tree.seq,
      Math.min(RECHECK_MS, deadline - performance.now()),
      context.signal,
    );
  }
}

/** Waits until the workflow has ended or needs someone whom Confer does not run, and its members' turns are over. */
export async function waitForWorkflow(
  context: WorkflowContext,
  input: WaitInput,
): Promise<WorkflowStatus & { timedOut: boolean }> {
  const found = await findOwnWorkflow(context, input);
  const tell = (stage: string): void => context.onProgress?.({ stage, milestone: true });
  let told = 0;
  const isOver = (tree: Tree): boolean => {
    const run = tree.runs.get(found.run.id) as Run;
    const handoffs = listHandoffs(tree, run);
    for (const handoff of handoffs.slice(told)) {
      tell(describeHandoff(handoff));
      const own = tree.runs.get(handoff.runId) as Run;
      if (handoff.action === 'propose') tell(`waiting for: ${commandFor(run, 'confirm')}`);
      if (handoff.action === 'block' && own !== run && own.state === 'blocked')
        tell(`waiting for: ${commandFor(own, 'resume')}`);
    }
    told = handoffs.length;
    if (input.throughConfirmation && run.state === 'awaiting_confirmation') return false;
    const runs = tree.withTasks(run);
    // A planner that waits here need not wait for the other tasks before it finishes one.
    const waitsForPlanner = (task: Run): boolean => !awaitsExamination(task) && nextOf(task)?.role === 'planner';
    if (!tree.sessions.has(run.plannerId) && runs.slice(1).some(waitsForPlanner)) return true;
    const members = runs.flatMap(({ plannerId, executorId, reviewerId }) => [plannerId, executorId, reviewerId]);
    return !runs.some(awaitsExamination) && members.every((id) => isIdle(tree, id));
  };
  const { tree, supervised, inTime } = await watchTree(context, found.tree.id, isOver, input.timeout);
  const run = tree.runs.get(found.run.id) as Run;
  if (inTime && !tree.sessions.has(run.plannerId)) await markSeenByPlanner(context, tree, run, input.as);
  const status = await new BranchViews(context).addTo(tree.id, describeWorkflow(tree, run, supervised));
  return { ...status, timedOut: !inTime };
}

/** A planner that Confer does not run has just been shown where things stand, so that need not fill its inbox too. */
async function markSeenByPlanner(
  context: WorkflowContext,
  tree: Tree,
  run: Run,
  as: string | undefined,
): Promise<void> {
  if ((await identify(context, as)).id !== run.plannerId) return;
  const runIds = tree.withTasks(run).map(({ id }) => id);
  const seen = tree.queuedFor(run.plannerId).filter(({ origin }) => runIds.includes(origin.runId ?? ''));
  if (seen.length === 0) return;
  // Inside a sandbox this cannot be recorded, and they show again.
  await transact(context, tree.id, (draft) => draft.add('read', { messageIds: seen.map(({ id }) => id) })).catch(
    () => {},
  );
}

/** Waits until a launched session has nothing left to do, and its check is over. */
export async function waitForSession(
  context: WorkflowContext,
  { session: reference, timeout }: WaitForSessionInput,
): Promise<SessionResult> {
  const knownIn = await findTreeId(context, 'session', reference);
  const plain = knownIn ? undefined : await findPlainSpawn(context, reference);
  const treeId = knownIn ?? plain?.tree.id;
  if (!treeId) throw new ConferError('not_found', `${reference} is not the id of a launched session`);
  const sessionIn = (tree: Tree): Member =>
    latestHolder(tree, tree.sessions.get(plain?.session.id ?? reference) as Member);
  let failuresTold = 0;
  const isOver = (tree: Tree): boolean => {
    const { id, check, failedChecks } = sessionIn(tree);
    if (isIdle(tree, id)) return true;
    if (check && failedChecks > failuresTold)
      context.onProgress?.({ stage: `the check failed: ${describeCheck(check, check.commit)}`, milestone: true });
    failuresTold = failedChecks;
    return false;
  };
  const { tree, supervised } = await watchTree(context, treeId, isOver, timeout);
  return describeResult(context, tree, sessionIn(tree), supervised);
}

function isIdle(tree: Tree, id: string | null): boolean {
  const session = tree.sessions.get(id ?? '');
  return !session || (!session.running && !session.awaitsCheck && tree.waitingFor(session.id).length === 0);
}
