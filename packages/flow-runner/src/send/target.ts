import { isForm } from '@confer/flow';
import type { ProceedInput, ProceedOutput, Projection, Step, StepState } from '@confer/protocol';
import type { Located } from '../journal/session.js';
import { stepOf } from '../projection.js';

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
export function targetOf(located: Located, projection: Projection, input: ProceedInput): Target | ProceedOutput {
  const { next } = projection;
  if (next.outcome === 'BLOCKED' && next.reason !== 'already_processing') return next;
  const owedExtra = next.arguments?.trigger_extra as string | undefined;
  const isForForm = next.outcome === 'FORM_PENDING' && input.inputs?.submission_id !== undefined;
  const extra = input.trigger_extra ?? (isForForm || input.step_key ? undefined : owedExtra);
  if (extra) return extraTarget(located, projection, extra, input);

  const row = projection.sequence.find(({ status }) => status !== 'COMPLETE');
  if (next.outcome === 'BLOCKED') return next;
  if (input.step_key !== undefined && input.step_key !== row?.key) return stale(projection);
  // A message id asks for a send with no answer to be made again.
  const isUnanswered = row?.send_state && row.message_id === input.message_id;
  if (input.message_id && !isUnanswered) return stale(projection);
  const step = row && located.run.flow.sequence[row.index];
  if (!step) return next;
  const isOurMove = isForm(step.type) ? isForForm : row.actor === 'mock';
  return isOurMove ? { step, row } : next;
}

function extraTarget(
  located: Located,
  projection: Projection,
  key: string,
  input: ProceedInput,
): Target | ProceedOutput {
  const { extraSequence } = located.run.flow;
  const step = stepOf(located, key);
  if (!step || !extraSequence.includes(step)) {
    const keys = extraSequence.map((extra) => extra.key).join(', ') || 'none';
    return blocked(projection, 'unknown_extra', `There is no side-channel step "${key}". This flow has: ${keys}.`);
  }
  if (step.owner !== projection.mock_role) {
    return blocked(projection, 'not_ours_to_send', `${key} is for ${step.owner} to send.`);
  }
  const open = projection.extra_steps.filter((row) => row.key === key && row.status !== 'COMPLETE');
  if (open.some((row) => row.send_state === 'in_flight')) {
    return blocked(projection, 'already_processing', `A send of ${key} is under way.`);
  }
  const wanted = input.message_id;
  const row = open.find(({ awaiting_message_id: awaited, message_id: own }) => !wanted || wanted === (awaited ?? own));
  return wanted && !row ? stale(projection) : { step, row };
}

/** Another caller, or auto-advance, got there first. That is no fault, so a run that waits or has ended just says so. */
function stale(projection: Projection): ProceedOutput {
  const { next } = projection;
  return next.outcome === 'READY' ? blocked(projection, 'step_not_due', `That step is not due. ${next.message}`) : next;
}
