// Whether a caller's move is allowed, a retry, or refused. Nothing here touches the world.

import { ConferError, type Limits, type PlannedTask } from '@confer/protocol';
import { allowedCommands, nextOf } from '../rules/next.js';
import { judge, roundAfter } from '../rules/rules.js';
import type { Handoff } from '../rules/run.js';
import { type Action, awaitsExamination, holderOf, isOpen, MEMBER_ROLES, type Role, type Run } from '../rules/run.js';
import type { Caller } from '../state/caller.js';
import { USER } from '../state/entries.js';
import { newMessageId } from '../state/ids.js';
import type { Draft } from '../state/streams.js';
import type { Tree } from '../state/tree.js';
import { perform } from './moves.js';
import { blockAtRoundLimit } from './verdicts.js';

const WHILE_CHECKED = 'end your turn, and you are called again once it is checked';

export interface Attempt {
  action: Action;
  caller: Caller;
  text: string;
  round?: number;
  messageId?: string;
  tasks?: PlannedTask[];
}

export interface Decision {
  messageId: string;
  replayed: boolean;
  /** A refusal that was itself recorded, and so is thrown only once that is saved. */
  refusal?: ConferError;
}

/** A session's roles in a workflow. The person at the terminal has an owner's rights in all. */
export function findRoles(tree: Tree, run: Run, id: string): Role[] {
  const roles: Role[] = MEMBER_ROLES.filter((role) => holderOf(run, role) === id);
  if (id === USER || id === tree.overallOf(run).ownerId) roles.push('owner');
  return roles;
}

export function requireMember(tree: Tree, run: Run, caller: Caller): Role[] {
  const roles = findRoles(tree, run, caller.id);
  if (roles.length > 0) return roles;
  throw new ConferError('wrong_role', `wrong role: ${caller.name} is not a member of workflow ${run.id}`, {
    hint: `anyone may look: vflow list ${run.plannerId}`,
  });
}

export function decide(draft: Draft, run: Run, attempt: Attempt, { maxRounds }: Pick<Limits, 'maxRounds'>): Decision {
  const { action, caller, text, round, tasks } = attempt;
  const roles = requireMember(draft, run, caller);
  const refuse = (wrong: 'role' | 'state' | 'round', reason: string): ConferError =>
    new ConferError(`wrong_${wrong}`, `wrong ${wrong}: ${reason}`, { hint: whatIsAllowed(run, roles) });

  const verdict = judge(run, action, roles);
  const isInRound = round === undefined || round === roundAfter(run, action);
  const earlier = findRepeatedHandoff(draft, run, attempt, 'transition' in verdict && isInRound);
  if (earlier) return { messageId: earlier, replayed: true };
  if ('wrong' in verdict && verdict.wrong === 'state' && awaitsExamination(run) && isOpen(run)) {
    const hint = draft.sessions.has(caller.id) ? WHILE_CHECKED : `vflow wait ${run.id}`;
    throw new ConferError('wrong_state', `wrong state: ${verdict.reason}`, { hint });
  }
  if ('wrong' in verdict) throw refuse(verdict.wrong, verdict.reason);
  if (!isInRound) {
    throw refuse(
      'round',
      `the workflow is in round ${run.round}, so ${action} takes --round ${roundAfter(run, action)}, not ${round}`,
    );
  }
  const overall = draft.parentOf(run);
  if (overall && !isOpen(overall))
    throw new ConferError('wrong_state', `wrong state: the whole workflow is ${overall.state}`);
  if (action === 'accept' && hasUnseenReport(draft, run, caller)) {
    throw new ConferError('wrong_state', 'wrong state: the work has changed since your turn began', {
      hint: 'end your turn, and you will get the new report',
    });
  }

  const messageId = attempt.messageId ?? newMessageId();
  if (action === 'dispatch' && run.round >= maxRounds) {
    return { messageId, replayed: false, refusal: blockAtRoundLimit(draft, run, run, maxRounds) };
  }
  perform(draft, run, { action, role: verdict.role, by: caller, text, messageId, tasks });
  return { messageId, replayed: false };
}

/** The id of the recorded handoff that this attempt only repeats. */
function findRepeatedHandoff(tree: Tree, run: Run, attempt: Attempt, isAllowed: boolean): string | undefined {
  const { action, caller, messageId } = attempt;
  if (messageId) return findRepeatedId(tree, run, attempt, messageId);

  const earlier = run.history.findLast((handoff) => handoff.by === caller.id && handoff.action === action);
  if (!earlier || !isSameMove(earlier, attempt) || !stillStands(run, earlier)) return undefined;
  // With no id, the same words can also be a new move, as a second "looks good" for a second report is.
  const isLatest = earlier === run.history.at(-1);
  const isStillReported = action === 'report' && run.reported && run.state !== 'blocked';
  return !isAllowed || isLatest || isStillReported ? earlier.messageId : undefined;
}

/** An id that is in use is either a retry or a mistake. */
function findRepeatedId(tree: Tree, run: Run, attempt: Attempt, messageId: string): string | undefined {
  const earlier = run.history.find((handoff) => handoff.messageId === messageId);
  if (!earlier && !tree.messages.has(messageId)) return undefined;
  if (!earlier || !isSameMove(earlier, attempt)) {
    throw new ConferError('conflict', `${messageId} was already used for other content`, {
      hint: 'choose a new id, or leave it out',
    });
  }
  if (stillStands(run, earlier)) return messageId;
  throw new ConferError(
    run.state === 'stopped' ? 'wrong_state' : 'wrong_round',
    `${messageId} was recorded in round ${earlier.round}, and the workflow is now ${run.state} in round ${run.round}`,
  );
}

function isSameMove(earlier: Handoff, { caller, action, text, round = earlier.round }: Attempt): boolean {
  return earlier.by === caller.id && earlier.action === action && earlier.text === text && earlier.round === round;
}

/** A later round overtakes a move, and so does a stop. */
function stillStands(run: Run, { action, round }: Handoff): boolean {
  if (round !== run.round) return false;
  return run.state !== 'stopped' || action === 'stop' || action === 'drop';
}

function hasUnseenReport(tree: Tree, run: Run, { id }: Caller): boolean {
  const isReport = ({ action, origin }: { action: string; origin: { runId?: string } }): boolean =>
    (action === 'report' || action === 'changed') && origin.runId === run.id;
  return tree.sessions.get(id)?.running === true && tree.queuedFor(id).some(isReport);
}

function whatIsAllowed(run: Run, roles: Role[]): string {
  const own = allowedCommands(run, roles);
  const next = nextOf(run);
  const owed = next && !roles.includes(next.role) ? `; the ${next.role} owes: ${next.command}` : '';
  return `${own.length > 0 ? `you may now: ${own.join(' | ')}` : 'you have no move now'}${owed}`;
}
