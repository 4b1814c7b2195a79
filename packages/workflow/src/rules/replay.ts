// No status is stored: a run is what its recorded handoffs, applied in order, make of its definition.
import { judge, roundAfter, type Transition } from './rules.js';
import type { Action, Definition, Handoff, Run } from './run.js';

/** What `vflow resume` takes when a member has asked something. */
export const ANSWER = ['--text', '<your answer>'];

const PROPOSAL_OUTCOMES: Partial<Record<Action, NonNullable<Run['proposal']>['state']>> = {
  confirm: 'confirmed',
  cancel: 'cancelled',
  stop: 'stopped',
};

/** A workflow's state, from nothing but its definition and its handoffs. */
export function replay(definition: Definition, handoffs: readonly (Handoff & { at: string })[], createdAt = ''): Run {
  const run = startRun(definition, createdAt);
  for (const handoff of handoffs) applyHandoff(run, handoff, handoff.at);
  return run;
}

export function startRun(definition: Definition, at: string): Run {
  return {
    ...definition,
    executorId: null,
    reviewerId: null,
    state: 'planning',
    blockedFrom: 'planning',
    round: 0,
    reported: false,
    dropped: false,
    proposal: null,
    reviewStatus: definition.config.reviewEnabled ? 'pending' : 'not_enabled',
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
  const { action, role, by, round, text, tasks, messageId } = handoff;
  const verdict = judge(run, action, [role]);
  if ('wrong' in verdict || round !== roundAfter(run, action)) return undefined;

  // The review's status depends on the state from before the move, and the remedy on the one after it.
  applyToReviewStatus(run, handoff, verdict.transition);
  applyToState(run, handoff, verdict.transition);
  run.remedy = remedyAfter(run, handoff);
  applyToVerification(run, handoff);
  applyToProposal(run, handoff);
  run.summary = summaryAfter(run, handoff);
  run.updatedAt = at;

  const applied = { runId: run.id, messageId, action, role, by, round, text, tasks, at, state: run.state };
  run.history.push(applied);
  return applied;
}

function applyToReviewStatus(run: Run, { action, role }: Handoff, { review }: Transition): void {
  if (review && run.config.reviewEnabled) run.reviewStatus = review;
  if (action === 'block' && role === 'system' && run.state === 'reviewing') run.reviewStatus = 'blocked';
  if (action === 'resume' && run.reviewStatus === 'blocked') run.reviewStatus = 'pending';
}

function applyToState(run: Run, { action, round }: Handoff, { to, review }: Transition): void {
  if (to === 'blocked' && run.state !== 'blocked') run.blockedFrom = run.state;
  if (to === 'back') run.state = run.blockedFrom;
  else if (to !== 'same') run.state = to;

  // After these, a resume goes to the step that has to be done again, wherever the block began.
  if (review === 'blocked') run.blockedFrom = 'reviewing';
  if (action === 'cancel') run.blockedFrom = 'planning';
  if (action === 'reopen') run.blockedFrom = 'executing';

  run.round = round;
  if (action === 'dispatch' || action === 'reopen' || action === 'fail') run.reported = false;
  if (action === 'report' || action === 'integrate') run.reported = true;
  if (action === 'drop') run.dropped = true;
}

function applyToProposal(run: Run, { action, messageId, tasks }: Handoff): void {
  if (action === 'propose') {
    run.proposal = { id: messageId, state: 'pending', tasks: tasks ?? [] };
  } else if (run.proposal?.state === 'pending') {
    const state = PROPOSAL_OUTCOMES[action] ?? 'pending';
    run.proposal = { id: run.proposal.id, state, tasks: tasks ?? run.proposal.tasks };
  }
}

/** The summary is the latest thing that was said, apart from the supervisor's bookkeeping. */
function summaryAfter(run: Run, { action, text }: Handoff): string {
  if (!text || action === 'commit' || action === 'pass') return run.summary;
  if (action === 'finish' && !run.config.reviewEnabled) return `${describeMissingReview(run)}\n\n${text}`;
  return text;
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
