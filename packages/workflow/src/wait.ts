import { oneLine, shorten } from '@confer/host';
import { ConferError, type SessionResult, type WaitInput, type WorkflowStatus } from '@confer/protocol';
import type { Context } from '@confer/sessions';
import { explainDenial } from './grant.js';
import { handoffsOf, ownWorkflow } from './look.js';
import { commandFor } from './next.js';
import type { Run } from './rules.js';
import { healthOf, statusOf, worktreesOf } from './status.js';
import { loadTree, streamOf, treeIdOf } from './streams.js';
import { isSupervised } from './supervisor/lease.js';
import type { Member, Tree } from './tree.js';

/** A supervisor's death records nothing, so it is looked for this often. */
const RECHECK_MS = 500;
/** One is given this many looks to start before the tree counts as stalled. */
const GRACE_LOOKS = 6;

/** Looks at a tree after each change until `isOver`, or its supervisor is gone. False when the time ran out. */
export async function watch(
  context: Context,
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
      streamOf(treeId),
      tree.seq,
      Math.min(RECHECK_MS, deadline - performance.now()),
      context.signal,
    );
  }
}

/** Waits until the workflow has ended or needs its owner, and its members' turns are over. */
export async function waitForWorkflow(
  context: Context,
  input: WaitInput,
): Promise<WorkflowStatus & { timedOut: boolean }> {
  const found = await ownWorkflow(context, input);
  let told = 0;
  const isOver = (tree: Tree): boolean => {
    const run = tree.runs.get(found.run.id) as Run;
    const handoffs = handoffsOf(tree, run);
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
  const { tree, supervised, inTime } = await watch(context, found.tree.id, isOver, input.timeout);
  return { ...statusOf(tree, tree.runs.get(found.run.id) as Run, supervised), timedOut: !inTime };
}

/** Waits until a launched session has nothing left to do. `completed` says only that its last turn ended normally. */
export async function waitForSession(context: Context, { session: id }: { session: string }): Promise<SessionResult> {
  const treeId = await treeIdOf(context, 'session', id);
  if (!treeId) throw new ConferError('not_found', `${id} is not the whole id of a launched session`);
  const { tree, supervised } = await watch(context, treeId, (current) => isIdle(current, id));
  const session = tree.sessions.get(id) as Member;
  const { state, error } = healthOf(tree, session, supervised);
  const { outcome, reply = null, denied } = session.lastEnd ?? {};
  const stopped = denied ? explainDenial(denied, id) : null;
  return {
    sessionId: id,
    state,
    completed: state === 'waiting' && outcome === 'done' && !denied,
    result: reply,
    error: error ?? stopped,
    worktrees: worktreesOf(tree, [id]),
  };
}

function isIdle(tree: Tree, id: string): boolean {
  return !tree.sessions.get(id)?.running && tree.queuedFor(id).length === 0;
}
