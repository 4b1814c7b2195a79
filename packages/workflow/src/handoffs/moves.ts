// What follows from a handoff: the members that it needs, the messages that it sends, and its effect on related tasks.
import type { Origin, PlannedTask, RoleConfig } from '@confer/protocol';
import { commandFor, owedMove } from '../rules/next.js';
import { isAllowed, roundAfter } from '../rules/rules.js';
import { type Action, type Handoff, isOpen, type Role, type Run } from '../rules/run.js';
import type { Caller } from '../state/caller.js';
import type { SessionEntry } from '../state/entries.js';
import { newId, newMessageId } from '../state/ids.js';
import type { Draft } from '../state/streams.js';
import { describeSender, findLastRequest, notify, SYSTEM, send } from './messages.js';
import { memberName, titleOf } from './names.js';

/** What only Confer's own moves carry. */
type Findings = Pick<Handoff, 'commit' | 'check' | 'taskId' | 'checksChanged' | 'remedy'>;

export interface Move extends Findings {
  action: Action;
  role: Role;
  by: Caller;
  text: string;
  messageId?: string;
  tasks?: PlannedTask[];
  /** For a block by the system: who hears of it, when that is not the owner. */
  notify?: string;
}

/** Records a move that the rules allow, with all that follows from it. */
export function perform(draft: Draft, run: Run, move: Move): void {
  const { action, role, by, text, tasks, messageId = newMessageId(), notify: hearer, ...findings } = move;
  draft.add('handoff', {
    runId: run.id,
    messageId,
    action,
    role,
    by: by.id,
    round: roundAfter(run, action),
    text,
    tasks,
    ...findings,
  });
  const origin = describeSender(by, run, role);
  const deliver = (to: string, label: string = action, body = text): void =>
    send(draft, run, to, origin, label, body, messageId);
  const inform = (notice: string): void => notify(draft, run, run.plannerId, 'progress', notice);
  const parent = draft.parentOf(run);

  switch (action) {
    case 'dispatch':
      deliver(run.executorId ?? addExecutor(draft, run));
      if (role === 'reviewer') inform(`The reviewer asked for changes, which opens round ${run.round}:\n${text}`);
      if (parent?.reported) systemMove(draft, parent, 'reopen', `The task "${run.task?.name}" was reopened.`);
      break;
    case 'report':
    case 'integrate': {
      const label = action === 'report' ? action : 'integration';
      if (!run.config.reviewEnabled) {
        deliver(run.plannerId, label);
        return;
      }
      deliver(run.reviewerId ?? addReviewer(draft, parent ?? run), label);
      if (action === 'report')
        inform(
          `The report of round ${run.round} goes to the reviewer, ${run.reviewerId}. To read it: vflow read-report ${run.id} --message-id ${messageId}`,
        );
      break;
    }
    case 'accept':
      deliver(run.plannerId);
      return;
    case 'finish':
      // A task's summary goes into the whole's, and an owner who finishes needs no word of it. Those are only recorded.
      deliver(parent || run.ownerId === by.id ? SYSTEM.id : run.ownerId, action, run.summary);
      break;
    case 'block':
      if (role === 'system') {
        deliver(
          hearer ?? findOwner(draft, run),
          'notice',
          `${text}\n\nThe owner can carry on with: ${commandFor(run, 'resume')}`,
        );
        return;
      }
      deliver(role === 'planner' ? findOwner(draft, run) : run.plannerId);
      return;
    case 'propose':
      deliver(
        run.ownerId,
        action,
        `${taskList(tasks)}\n\nTo start them: ${commandFor(run, 'confirm')}\nTo refuse: ${commandFor(run, 'cancel')}`,
      );
      return;
    case 'confirm':
      addTasks(draft, run, tasks ?? []);
      draft.add('message', {
        id: messageId,
        to: run.plannerId,
        origin,
        action: 'confirmed',
        text: `These tasks were confirmed:\n${taskList(tasks)}`,
        quiet: true,
      });
      advance(draft, run);
      return;
    case 'stop':
      for (const task of draft.tasksOf(run).filter(isOpen))
        systemMove(draft, task, 'stop', 'The whole workflow was stopped.');
      break;
    case 'resume':
      remind(draft, run, origin, text || 'The workflow was resumed.');
      return;
    case 'commit':
    case 'pass':
    case 'fail':
    case 'recheck':
      return;
  }
  if (parent) advance(draft, parent);
}

export function systemMove(
  draft: Draft,
  run: Run,
  action: Action,
  text: string,
  more?: Findings & Pick<Move, 'notify'>,
): void {
  if (isAllowed(run, action, ['system'])) perform(draft, run, { action, role: 'system', by: SYSTEM, text, ...more });
}

/** Wakes the member that owes the next move, with what it was last asked, unless it is on its way already. */
export function remind(draft: Draft, run: Run, origin: Origin, text: string, action = 'resume'): void {
  const next = owedMove(run);
  if (!next || next.role === 'owner') return;
  const asked = findLastRequest(draft, run, [next.sessionId]);
  if (action === 'resume' && asked && !draft.queue.has(asked)) draft.add('requeue', { messageIds: [asked.id] });
  send(draft, run, next.sessionId, origin, action, text);
}

/** A task belongs to the planner, but only the owner of the whole can resume it. */
function findOwner(draft: Draft, run: Run): string {
  return draft.overallOf(run).ownerId;
}

/** Starts the tasks whose turn has come, and hands the whole on once all are done. */
function advance(draft: Draft, overall: Run): void {
  if (!isOpen(overall)) return;
  const tasks = draft.tasksOf(overall);
  const isDone = ({ state, dropped }: Run): boolean => state === 'completed' || dropped;
  for (const task of tasks) {
    const isReady = task.task?.dependsOn.every((id) => tasks.some((other) => other.id === id && isDone(other)));
    if (task.state === 'planning' && isReady) systemMove(draft, task, 'dispatch', task.prompt);
  }
  if (overall.reported || !tasks.every(isDone)) return;
  if (tasks.every(({ dropped }) => dropped)) {
    systemMove(draft, overall, 'stop', 'Every task was dropped.');
    return;
  }
  const results = tasks.map(({ task, dropped, summary }) => `## ${task?.name}\n${dropped ? 'Dropped.' : summary}`);
  systemMove(
    draft,
    overall,
    'integrate',
    `All tasks are done. Check that they fit together.\n\n${results.join('\n\n')}`,
  );
}

function addTasks(draft: Draft, overall: Run, tasks: PlannedTask[]): void {
  const ids = new Map(tasks.map(({ name }) => [name, newId()]));
  const { plannerId, config } = overall;
  for (const { name, prompt, config: exec, dependsOn } of tasks) {
    const task = { parentRunId: overall.id, name, dependsOn: dependsOn.flatMap((other) => ids.get(other) ?? []) };
    draft.add('workflow', {
      id: ids.get(name) ?? '',
      ownerId: plannerId,
      plannerId,
      prompt,
      task,
      config: { ...config, exec, splitTasks: undefined },
      verification: overall.verification ?? (config.worktreeMode === 'each' ? { hasCheck: false } : undefined),
      title: name,
    });
  }
}

function addExecutor(draft: Draft, run: Run): string {
  const id = newId();
  const earlier = (run.task?.dependsOn ?? []).flatMap((taskId) => {
    const task = draft.runs.get(taskId);
    if (!task?.executorId || task.dropped) return [];
    return draft.sessions.get(task.executorId)?.workspace ?? [];
  });
  const place = run.config.worktreeMode === 'each' ? { workspace: id, startsFrom: earlier } : {};
  return addMember(draft, run, run.config.exec, {
    id,
    name: run.task?.name ?? memberName(titleOf(run), 'executor'),
    access: 'edit',
    member: { runId: run.id, role: 'executor' },
    ...place,
  });
}

function addReviewer(draft: Draft, run: Run): string {
  const entry = {
    id: newId(),
    name: memberName(titleOf(run), 'reviewer'),
    access: 'read',
    member: { runId: run.id, role: 'reviewer' },
  } as const;
  return addMember(draft, run, run.config.review ?? run.config.plan, entry);
}

function addMember(
  draft: Draft,
  run: Run,
  { agent: kind, model, effort }: RoleConfig,
  entry: Pick<SessionEntry, 'id' | 'name' | 'access'> & Partial<SessionEntry>,
): string {
  const depth = draft.sessions.get(run.plannerId)?.depth ?? 1;
  // So the reviewer of a single executor sits where the work is.
  const workspace = draft.workspaceOf(run);
  draft.add('session', { kind, model, effort, parentId: run.plannerId, depth, workspace, ...entry });
  return entry.id;
}

export function taskList(tasks: PlannedTask[] = []): string {
  const lines = tasks.map(({ name, config, dependsOn }) => {
    const after = dependsOn.length > 0 ? `, after ${dependsOn.join(', ')}` : '';
    return `- ${name} (${config.agent}${after})`;
  });
  return lines.join('\n');
}
