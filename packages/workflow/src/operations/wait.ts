import { oneLine, shorten } from '@confer/host';
import { ConferError, type SessionResult, type WaitInput, type WorkflowStatus } from '@confer/protocol';
import type { WorkflowContext } from '../context.js';
import { commandFor } from '../rules/next.js';
import type { Run } from '../rules/rules.js';
import { explainDenial } from '../state/grant.js';
import { isSupervised } from '../state/lease.js';
import { findTreeId, loadTree, streamName } from '../state/streams.js';
import type { Member, Tree } from '../state/tree.js';
import { describeHealth, describeWorkflow, listWorktrees } from '../views/status.js';
import { findOwnWorkflow, listHandoffs } from './read.js';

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
  for (let unsupervised = 0; ; ) {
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

/** Waits until the workflow has ended or needs its owner, and its members' turns are over. */
export async function waitForWorkflow(
  context: WorkflowContext,
  input: WaitInput,
): Promise<WorkflowStatus & { timedOut: boolean }> {
  const found = await findOwnWorkflow(context, input);
  let told = 0;
  const isOver = (tree: Tree): boolean => {
    const run = tree.runs.get(found.run.id) as Run;
    const handoffs = listHandoffs(tree, run);
    for (const { role, action, round, task, text } of handoffs.slice(told)) {
      const what = action === 'propose' ? `waiting for: ${commandFor(run, 'confirm')}` : shorten(oneLine(text), 100);
      context.onProgress?.({
        stage: `${task ? `${task}: ` : ''}round ${round}: ${role} ${action}${what ? `: ${what}` : ''}`,
        milestone: true,
      });
    }
    told = handoffs.length;
    if (input.throughConfirmation && run.state === 'awaiting_confirmation') return false;
    const members = [run, ...tree.tasksOf(run)].flatMap(({ plannerId, executorId, reviewerId }) => [
      plannerId,
      executorId,
      reviewerId,
    ]);
    return members.every((id) => !id || isIdle(tree, id));
  };
  const { tree, supervised, inTime } = await watchTree(context, found.tree.id, isOver, input.timeout);
  return { ...describeWorkflow(tree, tree.runs.get(found.run.id) as Run, supervised), timedOut: !inTime };
}

/** Waits until a launched session has nothing left to do. `completed` says only that its last turn ended normally. */
export async function waitForSession(
  context: WorkflowContext,
  { session: id }: { session: string },
): Promise<SessionResult> {
  const treeId = await findTreeId(context, 'session', id);
  if (!treeId) throw new ConferError('not_found', `${id} is not the whole id of a launched session`);
  const { tree, supervised } = await watchTree(context, treeId, (current) => isIdle(current, id));
  const session = tree.sessions.get(id) as Member;
  const { state, error } = describeHealth(tree, session, supervised);
  const { outcome, reply = null, denied } = session.lastEnd ?? {};
  const stopped = denied ? explainDenial(denied, id) : null;
  return {
    sessionId: id,
    state,
    completed: state === 'waiting' && outcome === 'done' && !denied,
    result: reply,
    error: error ?? stopped,
    worktrees: listWorktrees(tree, [id]),
  };
}

function isIdle(tree: Tree, id: string): boolean {
  return !tree.sessions.get(id)?.running && tree.queuedFor(id).length === 0;
}
