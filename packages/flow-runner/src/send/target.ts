import { isForm } from '@confer/flow';
import type { ProceedInput, ProceedOutput, Projection, Step, StepState } from '@confer/protocol';
import type { Located } from '../journal/session.js';
import { stepOf } from '../standing.js';

export interface Target {
  step: Step;
  /** Undefined for a side-channel step that nothing has asked for. */
  row?: StepState;
}

/** Why nothing is done, with the call that would do something. */
export function blocked({ next }: Projection, reason: string, message: string): ProceedOutput {
  const { transaction_id, tool, arguments: args } = next;
  return { outcome: 'BLOCKED', reason, message, transaction_id, tool, arguments: args };
}

/** The step that a call to proceed is about, or else its answer. */
export function targetOf(located: Located, standing: Projection, input: ProceedInput): Target | ProceedOutput {
  const { next } = standing;
  if (next.outcome === 'BLOCKED' && next.reason !== 'already_processing') return next;
  const owedExtra = next.arguments?.trigger_extra as string | undefined;
  const isForForm = next.outcome === 'FORM_PENDING' && input.inputs?.submission_id !== undefined;
  const extra = input.trigger_extra ?? (isForForm || input.step_key ? undefined : owedExtra);
  if (extra) return extraTarget(located, standing, extra, input);

  const row = standing.sequence.find(({ status }) => status !== 'COMPLETE');
  const isStale =
    (input.step_key ?? row?.key) !== row?.key ||
    (input.message_id && !(row?.send_state && row.message_id === input.message_id));
  if (next.outcome === 'BLOCKED') return next;
  if (isStale) return stale(standing);
  const step = row && located.run.flow.sequence[row.index];
  return step && (isForm(step.type) ? isForForm : row.actor === 'mock') ? { step, row } : next;
}

function extraTarget(located: Located, standing: Projection, key: string, input: ProceedInput): Target | ProceedOutput {
  const { extraSequence } = located.run.flow;
  const step = stepOf(located, key);
  if (!step || !extraSequence.includes(step)) {
    const keys = extraSequence.map((extra) => extra.key).join(', ') || 'none';
    return blocked(standing, 'unknown_extra', `There is no side-channel step "${key}". This flow has: ${keys}.`);
  }
  if (step.owner !== standing.mock_role)
    return blocked(standing, 'not_ours_to_send', `${key} is for ${step.owner} to send.`);
  const open = standing.extra_steps.filter((row) => row.key === key && row.status !== 'COMPLETE');
  if (open.some((row) => row.send_state === 'in_flight')) {
    return blocked(standing, 'already_processing', `A send of ${key} is under way.`);
  }
  const wanted = input.message_id;
  const row = open.find(({ awaiting_message_id: awaited, message_id: own }) => !wanted || wanted === (awaited ?? own));
  return wanted && !row ? stale(standing) : { step, row };
}

/** Another caller, or auto-advance, got there first. That is no fault, so a run that waits or has ended just says so. */
function stale(standing: Projection): ProceedOutput {
  const { next } = standing;
  return next.outcome === 'READY' ? blocked(standing, 'step_not_due', `That step is not due. ${next.message}`) : next;
}
