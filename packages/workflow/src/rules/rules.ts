// Who may make which move, in which state. Commands ask this before they record a move, and replaying asks it again.
import { type Action, isVerified, type Role, type Run, type State } from './run.js';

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

export interface Transition {
  action: Action;
  by: readonly Role[];
  from: readonly State[];
  when: readonly (keyof typeof CONDITIONS)[];
  /** `back` is the state from before the block. */
  to: State | 'back' | 'same';
  review?: Run['reviewStatus'];
}

// biome-ignore format: it reads as one table
const TRANSITIONS: readonly Transition[] = [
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
];

export const ACTIONS: ReadonlySet<Action> = new Set(TRANSITIONS.map(({ action }) => action));

export type Verdict = { transition: Transition; role: Role } | { wrong: 'role' | 'state'; reason: string };

/** Whether someone with these roles may take this action now. */
export function judge(run: Run, action: Action, roles: readonly Role[]): Verdict {
  const ofAction = TRANSITIONS.filter((row) => row.action === action);
  const ofRoles = ofAction.filter(({ by }) => by.some((role) => roles.includes(role)));
  if (ofRoles.length === 0) {
    const allowed = [...new Set(ofAction.flatMap(({ by }) => by))].filter((role) => role !== 'system');
    return {
      wrong: 'role',
      reason: `${action} is for the ${allowed.join(' or ')}, and you are the ${roles.join(' and ')}`,
    };
  }

  const fromHere = ofRoles.filter(({ from }) => from.includes(run.state));
  const transition = fromHere.find((row) => !findUnmetCondition(run, row));
  if (transition) return { transition, role: roles.find((role) => transition.by.includes(role)) as Role };

  const refusal = `cannot ${action} while the workflow is ${run.state}`;
  const [nearest] = fromHere;
  return { wrong: 'state', reason: nearest ? `${refusal}: ${findUnmetCondition(run, nearest)}` : refusal };
}

export function isAllowed(run: Run, action: Action, roles: readonly Role[]): boolean {
  return 'transition' in judge(run, action, roles);
}

function findUnmetCondition(run: Run, { when }: Transition): string | undefined {
  for (const name of when) {
    const [holds, reason] = CONDITIONS[name];
    if (!holds(run)) return reason;
  }
  return undefined;
}

/** The round that an action belongs to: a dispatch opens the next one, and so does the confirmation of a split. */
export function roundAfter({ round }: Run, action: Action): number {
  return action === 'dispatch' || action === 'confirm' ? round + 1 : round;
}
