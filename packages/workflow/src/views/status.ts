import { shellLine, shorten } from '@confer/host';
import { maskSecrets } from '@confer/masking';
import type { Health, Receipt, RunView, WorkflowStatus, WorktreeView } from '@confer/protocol';
import { SYSTEM } from '../handoffs/messages.js';
import { nextOf } from '../rules/next.js';
import type { Run } from '../rules/rules.js';
import { isFailure } from '../state/entries.js';
import type { Member, Message, Tree } from '../state/tree.js';

const SUMMARY_CHARACTERS = 2000;
const RECENT_DELIVERIES = 5;

export function describeRun(run: Run): RunView {
  const { id, ownerId, plannerId, executorId, reviewerId, reviewStatus, config, state, round, createdAt, updatedAt } =
    run;
  const summary = maskSecrets(run.summary);
  const shown = {
    summary: shorten(summary, SUMMARY_CHARACTERS),
    summaryTruncated: summary.length > SUMMARY_CHARACTERS,
  };
  return {
    id,
    ownerId,
    plannerId,
    executorId,
    reviewerId,
    reviewStatus,
    config,
    state,
    round,
    ...shown,
    createdAt,
    updatedAt,
    next: nextOf(run),
  };
}

/** Activity, never success. A turn with no supervisor is over, although no end was recorded. */
export function describeHealth(tree: Tree, session: Member, isSupervised: boolean): Health {
  const { id: sessionId, kind, launch, lastEnd, workspace } = session;
  const queued = tree.queuedFor(sessionId).length;
  const isOrphan = session.running && !isSupervised;
  const hasFailed = !session.running && isFailure(lastEnd?.outcome);
  const idle = queued > 0 ? 'queued' : hasFailed ? 'crashed' : lastEnd ? 'waiting' : null;
  return {
    sessionId,
    kind,
    cwd: launch.cwd ?? null,
    worktreePath: tree.worktrees.get(workspace ?? '')?.path ?? null,
    running: session.running && isSupervised,
    state: isOrphan ? 'crashed' : session.running ? 'working' : idle,
    permissionPending: !session.running && lastEnd?.denied !== undefined,
    queued,
    error: isOrphan ? 'its supervisor died during the turn' : hasFailed ? (lastEnd?.error ?? null) : null,
  };
}

export function describeWorkflow(tree: Tree, run: Run, isSupervised: boolean): WorkflowStatus {
  const health = (id: string | null): Health | null => {
    const session = tree.sessions.get(id ?? '');
    return session ? describeHealth(tree, session, isSupervised) : null;
  };
  const view = describeRun(run);
  const planner = health(run.plannerId) as Health;
  const prompt = maskSecrets(run.prompt);
  const tasks = tree.tasksOf(run).map((task) => ({
    name: task.task?.name ?? '',
    prompt: maskSecrets(task.prompt),
    dependsOn: task.task?.dependsOn ?? [],
    dropped: task.dropped,
    run: describeRun(task),
    executor: health(task.executorId),
  }));
  const messages = [...tree.messages.values()].filter(({ origin }) => origin.runId === run.id);
  return {
    run: view,
    next: view.next,
    prompt,
    planner,
    executor: health(run.executorId),
    reviewer: health(run.reviewerId),
    parentRunId: run.task?.parentRunId ?? null,
    tasks,
    proposal: run.proposal && {
      runId: run.id,
      proposalId: run.proposal.id,
      state: run.proposal.state,
      tasks: run.proposal.tasks.map((task) => ({ ...task, prompt: maskSecrets(task.prompt) })),
      plannerId: run.plannerId,
      plannerName: tree.sessions.get(run.plannerId)?.name ?? '',
      cwd: planner.cwd,
      task: prompt,
      run: view,
      executionTasks: tasks,
    },
    recentDeliveries: messages
      .slice(-RECENT_DELIVERIES)
      .reverse()
      .map(({ id, to, action, origin, queuedAt, deliveredAt, answeredAt }) => ({
        messageId: id,
        targetSessionId: to,
        action,
        round: origin.round ?? 0,
        receipt: JSON.stringify({ Ok: deliveredAt ? 'sent' : 'queued' }),
        queuedAt,
        deliveredAt,
        answeredAt,
      })),
    worktrees: listWorktrees(
      tree,
      [run, ...tree.tasksOf(run)].filter(({ dropped }) => !dropped).map(({ executorId }) => executorId),
    ),
    stalled: tree.isBusy && !isSupervised,
  };
}

export function listWorktrees(tree: Tree, sessionIds: (string | null)[]): WorktreeView[] {
  const ids = new Set(sessionIds.map((id) => tree.sessions.get(id ?? '')?.workspace));
  return [...tree.worktrees.values()].flatMap(({ id, ...worktree }) =>
    ids.has(id) ? { ...worktree, merge: shellLine(['git', 'merge', worktree.branch]) } : [],
  );
}

/** How a message stood when it was saved. Only the recorded turns prove delivery. */
export function describeDelivery(tree: Tree, { id, to, steer, deliveredAt }: Message): Receipt {
  const session = tree.sessions.get(to);
  const toLaunched = session?.running && !deliveredAt ? (steer ? 'steered' : 'queued') : 'sent';
  return {
    delivery: session ? toLaunched : to === SYSTEM.id ? 'recorded' : 'retained',
    messageId: id,
    targetSessionId: to,
  };
}
