import type { JsonObject } from '@confer/host/pure';
import type { FlowLog, Outcome, Step, StepState } from '@confer/protocol';
import { isForm } from './steps.js';

export interface Due {
  row: StepState;
  step: Step;
  /** A send for it is under way. */
  isBusy: boolean;
}

type Call = Pick<Outcome, 'message' | 'tool' | 'arguments'>;

/** The next move. Its arguments lack only what names the session and the run. */
export function nextOf(log: FlowLog, main: Due | undefined, extras: readonly Due[]): Outcome {
  if (log.abandoned) {
    const message = 'This attempt was abandoned. Address the run by flow_id to reach the current one.';
    return { outcome: 'BLOCKED', reason: 'attempt_abandoned', message, tool: 'flow_get_status', arguments: {} };
  }
  if (log.run_marker === 'SUSPENDED') {
    const message = 'The run is suspended. Restart it.';
    return { outcome: 'BLOCKED', reason: 'flow_suspended', message, tool: 'flow_restart', arguments: {} };
  }
  if (main?.isBusy) return busy(main);

  const owed = extras.filter(({ row, isBusy }) => row.actor === 'mock' && !isBusy);
  const ready = owed.find(({ row }) => row.status === 'RESPONDING');
  const reply = ready ?? owed[0];
  if (main) {
    const outcome = mainOutcome(main, log);
    // The participant may be waiting for that reply before it moves on.
    return outcome.tool === 'flow_await' && reply ? { ...outcome, ...extraCall(reply) } : outcome;
  }
  if (ready) return { outcome: 'READY', ...about(ready), ...extraCall(ready) };
  const open = extras.find(({ row }) => row.status !== 'RESPONDING');
  if (open) return { outcome: 'WAITING', ...about(open), ...(reply ? extraCall(reply) : waitCall(open)) };
  return extras[0] ? busy(extras[0]) : { outcome: 'COMPLETE', message: 'Every step is complete.' };
}

function mainOutcome(due: Due, log: FlowLog): Outcome {
  const { row, step } = due;
  if (isForm(step.type)) {
    const [saved] = [log.business_data?.[step.key]].flat();
    const url = typeof saved === 'string' && /^https?:\/\/\S+$/i.test(saved) ? { form_url: saved } : {};
    const isHost = row.actor === 'mock';
    const message = isHost ? `Wait for the participant to submit ${step.key}.` : `Fill in the form ${step.key}.`;
    const call = isHost
      ? { tool: 'flow_await', arguments: {} }
      : { tool: 'form_fetch', arguments: { step_key: step.key } };
    return { outcome: 'FORM_PENDING', ...about(due), form_role: isHost ? 'host' : 'fill', ...url, message, ...call };
  }
  if (row.status === 'LISTENING') {
    return { outcome: 'WAITING', ...about(due), expected_action: step.type, ...waitCall(due) };
  }
  if (row.send_state) return { outcome: 'READY', ...about(due), ...resendCall(due, {}) };
  const call = sendCall(due, {});
  return call.inputs_required
    ? { outcome: 'INPUT_REQUIRED', ...about(due), ...call, arguments: { step_key: step.key, ...call.arguments } }
    : { outcome: 'READY', ...about(due), ...call };
}

function extraCall(due: Due): Call {
  const target = { trigger_extra: due.step.key, message_id: due.row.awaiting_message_id };
  return due.row.send_state ? resendCall(due, target) : sendCall(due, target);
}

function sendCall({ row, step }: Due, target: JsonObject): Call & Pick<Outcome, 'inputs_required'> {
  const needed = row.inputs_required;
  const what = row.index < 0 ? `the reply ${step.type}, which is owed on the side` : step.type;
  if (!needed || !(step.manual || step.input?.length)) {
    return { message: `Send ${what}.`, tool: 'flow_proceed', arguments: target };
  }
  const inputs: JsonObject = { ...needed.example, ...(step.manual && { id: step.key }) };
  const lacking = needed.fields.filter(({ name, required }) => required && !Object.hasOwn(inputs, name));
  const advice =
    lacking.length > 0 ? `add ${lacking.map(({ name }) => name).join(', ')} to them` : 'change them as you like';
  return {
    message: `Send ${what}, with inputs; ${advice}.`,
    inputs_required: needed,
    tool: 'flow_proceed',
    arguments: { ...target, inputs },
  };
}

function resendCall({ row }: Due, target: JsonObject): Call & Pick<Outcome, 'reason'> {
  return {
    reason: 'outcome_unknown',
    message: `It is not known whether ${row.action} arrived. Send it again, under the same message id.`,
    tool: 'flow_proceed',
    arguments: { ...target, message_id: row.message_id },
  };
}

function waitCall({ step }: Due): Call {
  return { message: `Wait for ${step.type} from the participant.`, tool: 'flow_await', arguments: {} };
}

function busy({ step }: Due): Outcome {
  const message = 'A send is under way. Wait for its answer.';
  return {
    outcome: 'BLOCKED',
    reason: 'already_processing',
    step_key: step.key,
    message,
    tool: 'flow_await',
    arguments: {},
  };
}

function about({ step }: Due): Pick<Outcome, 'step_key' | 'action'> {
  return { step_key: step.key, action: step.type };
}
