// The handoff rules. Everything here is pure: a workflow's state is what its recorded handoffs make of it.
//
// A workflow with `verification` ties its completion to a commit. A report leaves the work unexamined. The supervisor
// then records its `commit`, and the `pass` or `fail` of its check, and only then may it be accepted and finished.
// Whatever may have changed the work since is a `recheck`, and a different commit makes earlier passes stale.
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
  /** Without it, as outside a repository, the executor's word is all there is. */
  verification?: { hasCheck: boolean };
  /** What its sessions, branch and commits are named after. */
  title?: string;
}

/** How a check ended: with the command that failed, or else with the last. */
export interface CheckResult {
  command: string;
  /** Null when it was ended, as at its time limit. */
  exitCode: number | null;
  /** The end of it, masked. */
  output: string;
  /** A snapshot from after the check, where that changed files in the user's own directory. */
  leftBehind?: string;
}

/** A verdict is on one commit. That is null outside a repository, where any later turn makes it stale. */
interface OnCommit {
  commit: string | null;
  isStale: boolean;
}

export type Check = CheckResult & OnCommit & { passed: boolean };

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
  /** Of `commit`, `pass` and `fail`. */
  commit?: string | null;
  /** Of a `pass` or a `fail`. A `fail` without it is a conflict. */
  check?: CheckResult;
  /** Of a `fail` of a split workflow: the task that must mend it. */
  taskId?: string;
  /** Of a `recheck`: the owner has named other commands. */
  checksChanged?: boolean;
  /** Of a block: what `vflow resume` needs to get past it. */
  remedy?: string[];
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
  remedy: string[];
  commit: string | null;
  /** Nothing can have changed the reported work since `commit` was recorded. */
  isExamined: boolean;
  check: Check | null;
  review: OnCommit | null;
  /** A `fail` that has not yet gone back to an executor. */
  failure: Pick<Handoff, 'text' | 'check' | 'taskId'> | null;
  history: (Handoff & { at: string; state: State })[];
}

const OPEN = ['planning', 'awaiting_confirmation', 'executing', 'reviewing', 'summarizing', 'blocked'] as const;
const WORKING = ['executing', 'blocked', 'reviewing', 'summarizing'] as const;
const REPORTED = ['reviewing', 'summarizing'] as const;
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
  verified: [isVerified, 'Confer has not yet checked the latest work'],
  verifying: [(run: Run) => run.verification !== undefined, 'this workflow is not tied to a commit'],
  unexamined: [(run: Run) => !run.isExamined, 'its commit is already known'],
  unchecked: [(run: Run) => run.isExamined && !isVerified(run), 'no check is due'],
  failed: [(run: Run) => run.failure !== null, 'nothing has failed'],
  outdated: [(run: Run) => !run.task && !isVerified(run), 'its work has not changed since'],
  unreviewed: [(run: Run) => !run.task && run.review?.isStale === true, 'its work has not changed since'],
} as const;

interface Transition {
  action: string;
  by: readonly Role[];
  from: readonly State[];
  when: readonly (keyof typeof CONDITIONS)[];
  /** `back` is the state from before the block. */
  to: State | 'back' | 'same';
  review?: Run['reviewStatus'];
}

// biome-ignore format: it reads as one table
export const TRANSITIONS = [
  { action: 'dispatch',  by: ['planner'],                       from: ['planning', 'summarizing', 'blocked'], when: ['whole', 'begun'],                 to: 'executing',   review: 'pending' },
  { action: 'dispatch',  by: ['reviewer'],                      from: ['reviewing', 'blocked'],               when: ['whole', 'reviewable'],            to: 'executing',   review: 'changes_requested' },
  { action: 'dispatch',  by: ['planner'],                       from: ['completed'],                          when: ['task'],                           to: 'executing',   review: 'pending' },
  { action: 'dispatch',  by: ['reviewer'],                      from: ['completed'],                          when: ['task', 'review'],                 to: 'executing',   review: 'changes_requested' },
  { action: 'dispatch',  by: ['system'],                        from: ['planning'],                           when: ['task'],                           to: 'executing',   review: 'pending' },
  { action: 'report',    by: ['executor'],                      from: WORKING,                                when: ['assigned', 'review'],             to: 'reviewing',   review: 'pending' },
  { action: 'report',    by: ['executor'],                      from: WORKING,                                when: ['assigned', 'plain'],              to: 'summarizing' },
  { action: 'accept',    by: ['reviewer'],                      from: ['reviewing', 'blocked'],               when: ['reviewable', 'verified'],         to: 'summarizing', review: 'passed' },
  { action: 'finish',    by: ['planner'],                       from: ['summarizing', 'blocked'],             when: ['reported', 'passed', 'verified'], to: 'completed' },
  { action: 'block',     by: ['planner', 'executor', 'system'], from: OPEN,                                   when: [],                                 to: 'blocked' },
  { action: 'block',     by: ['reviewer'],                      from: ['reviewing', 'blocked'],               when: ['reviewable'],                     to: 'blocked',     review: 'blocked' },
  { action: 'resume',    by: ['owner'],                         from: ['blocked'],                            when: [],                                 to: 'back' },
  { action: 'stop',      by: [...ANYONE, 'system'],             from: OPEN,                                   when: [],                                 to: 'stopped' },
  { action: 'propose',   by: ['planner'],                       from: ['planning', 'blocked'],                when: ['split', 'unplanned'],             to: 'awaiting_confirmation' },
  { action: 'confirm',   by: ['owner'],                         from: ['awaiting_confirmation', 'blocked'],   when: ['proposed'],                       to: 'executing' },
  { action: 'cancel',    by: ['owner'],                         from: ['awaiting_confirmation', 'blocked'],   when: ['proposed'],                       to: 'blocked' },
  { action: 'drop',      by: ['owner', 'planner'],              from: ['stopped'],                            when: ['task', 'kept'],                   to: 'stopped' },
  { action: 'integrate', by: ['system'],                        from: ['executing', 'blocked'],               when: ['split', 'review'],                to: 'reviewing',   review: 'pending' },
  { action: 'integrate', by: ['system'],                        from: ['executing', 'blocked'],               when: ['split', 'plain'],                 to: 'summarizing' },
  { action: 'reopen',    by: ['system'],                        from: ['reviewing', 'summarizing'],           when: ['split'],                          to: 'executing',   review: 'pending' },
  { action: 'reopen',    by: ['system'],                        from: ['blocked'],                            when: ['split'],                          to: 'blocked',     review: 'pending' },
  { action: 'commit',    by: ['system'],                        from: [...REPORTED, 'completed'],             when: ['verifying', 'unexamined'],        to: 'same' },
  { action: 'pass',      by: ['system'],                        from: REPORTED,                               when: ['unchecked'],                      to: 'same' },
  { action: 'fail',      by: ['system'],                        from: REPORTED,                               when: ['verifying'],                      to: 'executing',   review: 'pending' },
  { action: 'dispatch',  by: ['system'],                        from: ['executing'],                          when: ['whole', 'failed'],                to: 'executing',   review: 'pending' },
  { action: 'dispatch',  by: ['system'],                        from: ['completed'],                          when: ['task', 'verifying'],              to: 'executing',   review: 'pending' },
  { action: 'recheck',   by: ['system'],                        from: [...REPORTED, 'blocked', 'completed'],  when: ['verifying', 'reported'],          to: 'same' },
  { action: 'resume',    by: ['owner'],                         from: ['completed'],                          when: ['unreviewed'],                     to: 'reviewing' },
  { action: 'resume',    by: ['owner'],                         from: ['completed'],                          when: ['outdated'],                       to: 'summarizing' },
] as const satisfies readonly Transition[];

const TABLE: readonly Transition[] = TRANSITIONS;
/** What `vflow resume` takes when a member has asked something. */
export const ANSWER = ['--text', '<your answer>'];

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

/** Whether the work's commit is known, and has passed its check where there is one. */
export function isVerified({ verification, isExamined, check }: Run): boolean {
  if (!verification) return true;
  if (!isExamined) return false;
  return !verification.hasCheck || (check?.passed === true && !check.isStale);
}

/** Whether the next move is the supervisor's. Of a completed workflow, it only notes a later commit. */
export function awaitsExamination(run: Run): boolean {
  if (run.state === 'completed') return run.verification !== undefined && !run.isExamined;
  return (run.state === 'reviewing' || run.state === 'summarizing') && !isVerified(run);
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
    remedy: [],
    commit: null,
    isExamined: false,
    check: null,
    review: null,
    failure: null,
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

  if (to === 'back') run.state = run.blockedFrom;
  else if (to !== 'same') run.state = to;
  if (to === 'blocked' && from !== 'blocked') run.blockedFrom = from;
  if (review === 'blocked') run.blockedFrom = 'reviewing';
  if (action === 'cancel') run.blockedFrom = 'planning';
  if (action === 'reopen') run.blockedFrom = 'executing';
  run.round = handoff.round;
  if (action === 'dispatch' || action === 'reopen' || action === 'fail') run.reported = false;
  if (action === 'report' || action === 'integrate') run.reported = true;
  if (action === 'drop') run.dropped = true;
  if (review && run.config.reviewEnabled) run.reviewStatus = review;
  if (action === 'block' && from === 'reviewing' && role === 'system') run.reviewStatus = 'blocked';
  if (action === 'resume' && run.reviewStatus === 'blocked') run.reviewStatus = 'pending';
  run.remedy = remedyAfter(run, handoff);
  applyToVerification(run, handoff);

  if (action === 'propose') run.proposal = { id: messageId, state: 'pending', tasks: tasks ?? [] };
  else if (run.proposal?.state === 'pending') {
    const outcomes: Partial<Record<Action, 'confirmed' | 'cancelled' | 'stopped'>> = {
      confirm: 'confirmed',
      cancel: 'cancelled',
      stop: 'stopped',
    };
    run.proposal = { id: run.proposal.id, state: outcomes[action] ?? 'pending', tasks: tasks ?? run.proposal.tasks };
  }
  if (text && action !== 'commit' && action !== 'pass') run.summary = text;
  if (text && action === 'finish' && !run.config.reviewEnabled)
    run.summary = `${describeMissingReview(run)}\n\n${text}`;
  run.updatedAt = at;
  run.history.push({
    runId: run.id,
    messageId,
    action,
    role,
    by: handoff.by,
    round: run.round,
    text,
    tasks,
    at,
    state: run.state,
  });
  return run.history.at(-1);
}

/** Goes before the final report of a workflow that had no reviewer. */
export function describeMissingReview({ verification }: Run): string {
  const basis = verification?.hasCheck ? 'the work passed its check' : "the verification is the executor's own account";
  return `No independent review took place; ${basis}.`;
}

/** A member that blocks is asking for something. A limit that stood in the way before still does. */
function remedyAfter(run: Run, { action, role, remedy }: Handoff): string[] {
  if (run.state !== 'blocked') return [];
  if (action === 'cancel') return ['--text', '<what to change>'];
  if (action !== 'block') return run.remedy;
  if (remedy) return remedy;
  return role === 'system' || run.remedy.length > 0 ? run.remedy : ANSWER;
}

function applyToVerification(run: Run, { action, text, commit = null, check, taskId, checksChanged }: Handoff): void {
  switch (action) {
    case 'report':
    case 'integrate':
      Object.assign(run, { isExamined: false, check: null, review: null, failure: null });
      return;
    case 'dispatch':
    case 'reopen':
      Object.assign(run, { review: null, failure: null });
      if (run.check?.passed) run.check = null;
      return;
    case 'recheck':
      run.isExamined = false;
      if (checksChanged) run.check = null;
      return;
    case 'commit':
      if (commit === null || commit !== run.commit) makeStale(run);
      Object.assign(run, { commit, isExamined: true });
      return;
    case 'pass':
      if (check) run.check = { ...check, commit, passed: true, isStale: commit !== run.commit };
      return;
    case 'fail':
      Object.assign(run, { review: null, failure: { text, check, taskId } });
      run.check = check ? { ...check, commit, passed: false, isStale: false } : null;
      return;
    case 'accept':
      run.review = { commit: run.commit, isStale: false };
      return;
  }
}

function makeStale(run: Run): void {
  if (run.check) run.check = { ...run.check, isStale: true };
  if (!run.review) return;
  run.review = { ...run.review, isStale: true };
  run.reviewStatus = 'pending';
  if (run.state === 'summarizing') run.state = 'reviewing';
}

/** A workflow's state, from nothing but its definition and its handoffs. */
export function replay(definition: Definition, handoffs: readonly (Handoff & { at: string })[], createdAt = ''): Run {
  const run = startRun(definition, createdAt);
  for (const handoff of handoffs) applyHandoff(run, handoff, handoff.at);
  return run;
}
