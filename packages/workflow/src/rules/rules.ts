// The handoff rules. Everything here is pure: a workflow's state is what its recorded handoffs make of it.
import type { PlannedTask, RunView, WorkflowConfig } from '@confer/protocol';

export type State = RunView['state'];
export type Role = 'planner' | 'executor' | 'reviewer' | 'owner' | 'system';
export type Action = (typeof TRANSITIONS)[number]['action'];

export interface Definition {
  id: string;
  ownerId: string;
  plannerId: string;
  prompt: string;
  config: WorkflowConfig;
  /** Only a task of a split workflow has these. */
  task?: { parentRunId: string; name: string; dependsOn: string[] };
}

export interface Handoff {
  runId: string;
  messageId: string;
  action: Action;
  role: Role;
  by: string;
  /** The workflow's round once this is applied. */
  round: number;
  text: string;
  /** Of a proposal or its confirmation. */
  tasks?: PlannedTask[];
}

export interface Run
  extends Definition,
    Pick<RunView, 'state' | 'round' | 'reviewStatus' | 'summary' | 'createdAt' | 'updatedAt'> {
  executorId: string | null;
  reviewerId: string | null;
  /** There is a report in this round. For a split workflow: its tasks are all done. */
  reported: boolean;
  dropped: boolean;
  /** Where `resume` goes back to. */
  blockedFrom: State;
  proposal: { id: string; state: 'pending' | 'confirmed' | 'cancelled' | 'stopped'; tasks: PlannedTask[] } | null;
  history: (Handoff & { at: string; state: State })[];
}

const OPEN = ['planning', 'awaiting_confirmation', 'executing', 'reviewing', 'summarizing', 'blocked'] as const;
const WORKING = ['executing', 'blocked', 'reviewing', 'summarizing'] as const;
const ANYONE = ['owner', 'planner', 'executor', 'reviewer'] as const;

/** What must hold besides role and state, and what to say when it does not. */
const CONDITIONS = {
  review: [(run: Run) => run.config.reviewEnabled, 'this workflow has no review'],
  plain: [(run: Run) => !run.config.reviewEnabled, 'this workflow has a review'],
  whole: [(run: Run) => !run.config.splitTasks, 'a split workflow is dispatched task by task'],
  split: [(run: Run) => run.config.splitTasks === true, 'this is not a split workflow'],
  task: [(run: Run) => run.task !== undefined, 'this is not a task of a split workflow'],
  begun: [(run: Run) => !run.task || run.round > 0, 'this task waits for others'],
  assigned: [(run: Run) => run.round > 0, 'nothing has been dispatched'],
  unplanned: [
    (run: Run) => run.proposal?.state !== 'pending' && run.proposal?.state !== 'confirmed',
    'a proposal is pending or confirmed',
  ],
  proposed: [(run: Run) => run.proposal?.state === 'pending', 'no proposal is pending'],
  reported: [(run: Run) => run.reported, 'there is no report in this round, or tasks are unfinished'],
  reviewable: [(run: Run) => run.config.reviewEnabled && run.reported, 'there is no report to review'],
  passed: [
    (run: Run) => !run.config.reviewEnabled || run.reviewStatus === 'passed',
    'the reviewer has not passed the latest report',
  ],
  kept: [(run: Run) => !run.dropped, 'this task is already dropped'],
} as const;

interface Transition {
  action: string;
  by: readonly Role[];
  from: readonly State[];
  when: readonly (keyof typeof CONDITIONS)[];
  /** `back` is the state from before the block. */
  to: State | 'back';
  review?: Run['reviewStatus'];
}

// biome-ignore format: it reads as one table
export const TRANSITIONS = [
  { action: 'dispatch',  by: ['planner'],                       from: ['planning', 'summarizing', 'blocked'], when: ['whole', 'begun'],       to: 'executing',   review: 'pending' },
  { action: 'dispatch',  by: ['reviewer'],                      from: ['reviewing', 'blocked'],               when: ['whole', 'reviewable'],  to: 'executing',   review: 'changes_requested' },
  { action: 'dispatch',  by: ['planner'],                       from: ['completed'],                          when: ['task'],                 to: 'executing',   review: 'pending' },
  { action: 'dispatch',  by: ['reviewer'],                      from: ['completed'],                          when: ['task', 'review'],       to: 'executing',   review: 'changes_requested' },
  { action: 'dispatch',  by: ['system'],                        from: ['planning'],                           when: ['task'],                 to: 'executing',   review: 'pending' },
  { action: 'report',    by: ['executor'],                      from: WORKING,                                when: ['assigned', 'review'],   to: 'reviewing',   review: 'pending' },
  { action: 'report',    by: ['executor'],                      from: WORKING,                                when: ['assigned', 'plain'],    to: 'summarizing' },
  { action: 'accept',    by: ['reviewer'],                      from: ['reviewing', 'blocked'],               when: ['reviewable'],           to: 'summarizing', review: 'passed' },
  { action: 'finish',    by: ['planner'],                       from: ['summarizing', 'blocked'],             when: ['reported', 'passed'],   to: 'completed' },
  { action: 'block',     by: ['planner', 'executor', 'system'], from: OPEN,                                   when: [],                       to: 'blocked' },
  { action: 'block',     by: ['reviewer'],                      from: ['reviewing', 'blocked'],               when: ['reviewable'],           to: 'blocked',     review: 'blocked' },
  { action: 'resume',    by: ['owner'],                         from: ['blocked'],                            when: [],                       to: 'back' },
  { action: 'stop',      by: [...ANYONE, 'system'],             from: OPEN,                                   when: [],                       to: 'stopped' },
  { action: 'propose',   by: ['planner'],                       from: ['planning', 'blocked'],                when: ['split', 'unplanned'],   to: 'awaiting_confirmation' },
  { action: 'confirm',   by: ['owner'],                         from: ['awaiting_confirmation', 'blocked'],   when: ['proposed'],             to: 'executing' },
  { action: 'cancel',    by: ['owner'],                         from: ['awaiting_confirmation', 'blocked'],   when: ['proposed'],             to: 'blocked' },
  { action: 'drop',      by: ['owner', 'planner'],              from: ['stopped'],                            when: ['task', 'kept'],         to: 'stopped' },
  { action: 'integrate', by: ['system'],                        from: ['executing', 'blocked'],               when: ['split', 'review'],      to: 'reviewing',   review: 'pending' },
  { action: 'integrate', by: ['system'],                        from: ['executing', 'blocked'],               when: ['split', 'plain'],       to: 'summarizing' },
  { action: 'reopen',    by: ['system'],                        from: ['reviewing', 'summarizing'],           when: ['split'],                to: 'executing',   review: 'pending' },
  { action: 'reopen',    by: ['system'],                        from: ['blocked'],                            when: ['split'],                to: 'blocked',     review: 'pending' },
] as const satisfies readonly Transition[];

const TABLE: readonly Transition[] = TRANSITIONS;
const PLAIN_FINISH = "No independent review took place; the verification is the executor's own account.";

export type Verdict = { transition: Transition; role: Role } | { wrong: 'role' | 'state'; reason: string };

/** Whether someone with these roles may take this action now. */
export function judge(run: Run, action: Action, roles: readonly Role[]): Verdict {
  const rows = TABLE.filter((row) => row.action === action);
  const own = rows.filter(({ by }) => by.some((role) => roles.includes(role)));
  if (own.length === 0) {
    const allowed = [...new Set(rows.flatMap(({ by }) => by))].filter((role) => role !== 'system');
    return {
      wrong: 'role',
      reason: `${action} is for the ${allowed.join(' or ')}, and you are the ${roles.join(' and ')}`,
    };
  }
  const fromHere = own.filter(({ from }) => from.includes(run.state));
  const unmet = ({ when }: Transition): string | undefined =>
    when.map((name) => CONDITIONS[name]).find(([holds]) => !holds(run))?.[1];
  const transition = fromHere.find((row) => !unmet(row));
  if (transition) return { transition, role: roles.find((role) => transition.by.includes(role)) as Role };
  const reason = fromHere[0] && unmet(fromHere[0]);
  return {
    wrong: 'state',
    reason: `cannot ${action} while the workflow is ${run.state}${reason ? `: ${reason}` : ''}`,
  };
}

export function isOpen({ state }: Run): boolean {
  return state !== 'completed' && state !== 'stopped';
}

/** The round that an action belongs to: a dispatch opens the next one, and so does the confirmation of a split. */
export function roundAfter({ round }: Run, action: Action): number {
  return action === 'dispatch' || action === 'confirm' ? round + 1 : round;
}

export function startRun(definition: Definition, at: string): Run {
  const reviewStatus = definition.config.reviewEnabled ? 'pending' : 'not_enabled';
  const flags = { reported: false, dropped: false, executorId: null, reviewerId: null, proposal: null };
  return {
    ...definition,
    ...flags,
    state: 'planning',
    blockedFrom: 'planning',
    round: 0,
    reviewStatus,
    summary: '',
    createdAt: at,
    updatedAt: at,
    history: [],
  };
}

/** Applies a handoff in place. One that the rules do not allow changes nothing, whoever recorded it. */
export function applyHandoff(run: Run, handoff: Handoff, at: string): Run['history'][number] | undefined {
  const { action, role, text, tasks, messageId } = handoff;
  const verdict = judge(run, action, [role]);
  if ('wrong' in verdict || handoff.round !== roundAfter(run, action)) return undefined;
  const { to, review } = verdict.transition;
  const from = run.state;

  run.state = to === 'back' ? run.blockedFrom : to;
  if (to === 'blocked' && from !== 'blocked') run.blockedFrom = from;
  if (review === 'blocked') run.blockedFrom = 'reviewing';
  if (action === 'cancel') run.blockedFrom = 'planning';
  if (action === 'reopen') run.blockedFrom = 'executing';
  run.round = handoff.round;
  if (action === 'dispatch' || action === 'reopen') run.reported = false;
  if (action === 'report' || action === 'integrate') run.reported = true;
  if (action === 'drop') run.dropped = true;
  if (review && run.config.reviewEnabled) run.reviewStatus = review;
  if (action === 'block' && from === 'reviewing' && role === 'system') run.reviewStatus = 'blocked';
  if (action === 'resume' && run.reviewStatus === 'blocked') run.reviewStatus = 'pending';

  if (action === 'propose') run.proposal = { id: messageId, state: 'pending', tasks: tasks ?? [] };
  else if (run.proposal?.state === 'pending') {
    const outcomes: Partial<Record<Action, 'confirmed' | 'cancelled' | 'stopped'>> = {
      confirm: 'confirmed',
      cancel: 'cancelled',
      stop: 'stopped',
    };
    run.proposal = { id: run.proposal.id, state: outcomes[action] ?? 'pending', tasks: tasks ?? run.proposal.tasks };
  }
  if (text) run.summary = action === 'finish' && !run.config.reviewEnabled ? `${PLAIN_FINISH}\n\n${text}` : text;
  run.updatedAt = at;
  run.history.push({
    runId: run.id,
    messageId,
    action,
    role,
    by: handoff.by,
    round: run.round,
    text,
    at,
    state: run.state,
  });
  return run.history.at(-1);
}

/** A workflow's state, from nothing but its definition and its handoffs. */
export function replay(definition: Definition, handoffs: readonly (Handoff & { at: string })[], createdAt = ''): Run {
  const run = startRun(definition, createdAt);
  for (const handoff of handoffs) applyHandoff(run, handoff, handoff.at);
  return run;
}
