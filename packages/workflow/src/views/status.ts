import { shellLine, shorten } from '@confer/host';
import { maskSecrets } from '@confer/masking';
import type { CheckView, Health, Receipt, RunView, WorkflowStatus, WorktreeView } from '@confer/protocol';
import { SYSTEM } from '../handoffs/messages.js';
import { tasksInOrder } from '../handoffs/verdicts.js';
import { awaitsExamination, type Check, isOpen, type Run } from '../rules/run.js';
import { isFailure, SELF } from '../state/entries.js';
import type { Member } from '../state/member.js';
import type { Message, Tree } from '../state/tree.js';
import { describeNext } from './next.js';

const SUMMARY_CHARACTERS = 2000;
const RECENT_DELIVERIES = 5;

export function describeRun(tree: Tree, run: Run, isSupervised = true): RunView {
  const { id, ownerId, plannerId, executorId, reviewerId, reviewStatus, config, state, round, createdAt, updatedAt } =
    run;
  const summary = maskSecrets(run.summary);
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
    summary: shorten(summary, SUMMARY_CHARACTERS),
    summaryTruncated: summary.length > SUMMARY_CHARACTERS,
    createdAt,
    updatedAt,
    next: describeNext(tree, run, isSupervised),
    commit: run.commit,
    branch: ownBranch(tree, run),
    check: run.verification?.hasCheck
      ? viewCheck(run.check, isOpen(run) && awaitsExamination(run) && isSupervised)
      : null,
    review: run.review && { status: run.review.isStale ? 'stale' : 'passed', commit: run.review.commit },
  };
}

export function viewCheck(check: Check | null, isRunning: boolean): CheckView {
  const { commit = null, command = null, exitCode = null, output = null } = isRunning ? {} : (check ?? {});
  const facts = { commit, command, exitCode, output };
  if (isRunning) return { status: 'running', ...facts };
  if (!check) return { status: 'pending', ...facts };
  if (!check.passed) return { status: 'failed', ...facts };
  return { status: check.isStale ? 'stale' : 'passed', ...facts };
}

/** A task that shares its worktree has none of its own. */
function ownBranch(tree: Tree, run: Run): string | null {
  const holdsWork = run.executorId !== null || run.commit !== null;
  if (!holdsWork || (run.task && run.config.worktreeMode !== 'each')) return null;
  return tree.worktrees.get(tree.workspaceOf(run) ?? '')?.branch ?? null;
}

/** Activity, never success. A turn with no supervisor is over, although no end was recorded. */
export function describeHealth(tree: Tree, session: Member, isSupervised: boolean): Health {
  const { id: sessionId, kind, launch, lastEnd, workspace } = session;
  const queued = tree.waitingFor(sessionId).length;
  const hasFailed = !session.running && isFailure(lastEnd?.outcome);
  return {
    sessionId,
    kind,
    cwd: launch.cwd ?? null,
    worktreePath: tree.worktrees.get(workspace ?? '')?.path ?? null,
    running: session.running && isSupervised,
    state: describeState(tree, session, isSupervised),
    permissionPending: !session.running && lastEnd?.denied !== undefined,
    queued,
    error: describeError(session, isSupervised),
    limited: hasFailed && lastEnd?.limited === true,
  };
}

function describeError({ running, lastEnd }: Member, isSupervised: boolean): string | null {
  if (running) return isSupervised ? null : 'its supervisor died during the turn';
  return isFailure(lastEnd?.outcome) ? (lastEnd?.error ?? null) : null;
}

function describeState(tree: Tree, session: Member, isSupervised: boolean): Health['state'] {
  const { id, running, lastEnd } = session;
  if (running || isBeingExamined(tree, session)) return isSupervised ? 'working' : 'crashed';
  if (tree.waitingFor(id).length > 0) return 'queued';
  if (isFailure(lastEnd?.outcome) && !lastEnd?.limited) return 'crashed';
  return lastEnd ? 'waiting' : null;
}

/** The check of a session's work counts as part of its turn, so that whoever waits for all to be idle waits for it. */
function isBeingExamined(tree: Tree, { id, member, awaitsCheck }: Member): boolean {
  const run = tree.runs.get(member?.runId ?? '');
  if (run?.executorId !== id) return awaitsCheck;
  const overall = tree.parentOf(run);
  return awaitsExamination(run) || (overall !== undefined && awaitsExamination(overall));
}

/** Confer knows nothing of what a planner does that it does not run. */
function describeOwnPlanner({ plannerId: sessionId }: Run): Health {
  const unknown = { cwd: null, worktreePath: null, state: null, error: null };
  return { sessionId, kind: SELF, running: false, permissionPending: false, queued: 0, limited: false, ...unknown };
}

export function describeWorkflow(tree: Tree, run: Run, isSupervised: boolean): WorkflowStatus {
  const health = (id: string | null): Health | null => {
    const session = tree.sessions.get(id ?? '');
    return session ? describeHealth(tree, session, isSupervised) : null;
  };
  const view = describeRun(tree, run, isSupervised);
  const planner = health(run.plannerId) ?? describeOwnPlanner(run);
  const prompt = maskSecrets(run.prompt);
  const tasks = tree.tasksOf(run).map((task) => ({
    name: task.task?.name ?? '',
    prompt: maskSecrets(task.prompt),
    dependsOn: task.task?.dependsOn ?? [],
    dropped: task.dropped,
    run: describeRun(tree, task, isSupervised),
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
    worktrees: listWorktrees(tree, listWorkspaces(tree, run)),
    stalled: tree.isBusy && !isSupervised,
  };
}

/** The worktrees that hold a workflow's work, in the order of its tasks. Once they are put together, the last holds all. */
export function listWorkspaces(tree: Tree, run: Run): (string | null)[] {
  const holders = [...tasksInOrder(tree, run), run].filter(({ executorId, commit }) => executorId ?? commit);
  return [...new Set(holders.map((each) => tree.workspaceOf(each)))];
}

export function listWorktrees(tree: Tree, workspaces: (string | null)[]): WorktreeView[] {
  return workspaces.flatMap((id) => {
    const worktree = tree.worktrees.get(id ?? '');
    if (!worktree) return [];
    const { path, branch, baseRef, baseCommit, merged = null, warnings = [] } = worktree;
    const merge = shellLine(['git', 'merge', branch]);
    return { path, branch, baseRef, baseCommit, merge, state: null, commit: null, merged, warnings };
  });
}

/** How a message stood when it was saved. Only the recorded turns prove delivery. */
export function describeDelivery(tree: Tree, message: Message): Receipt {
  return { delivery: findDelivery(tree, message), messageId: message.id, targetSessionId: message.to };
}

function findDelivery(tree: Tree, { to, steer, deliveredAt }: Message): Receipt['delivery'] {
  const session = tree.sessions.get(to);
  if (!session) return to === SYSTEM.id ? 'recorded' : 'retained';
  if (!session.running || deliveredAt) return 'sent';
  return steer ? 'steered' : 'queued';
}
