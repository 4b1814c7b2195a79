import { randomUUID } from 'node:crypto';
import { inputsOf } from '@confer/flow';
import { count, type JsonObject } from '@confer/host';
import type { ProceedInput, ProceedOutput, Projection, Step, Verdict } from '@confer/protocol';
import { type Problem, recordProblems } from '../checks/problems.js';
import { sampleProblems } from '../checks/schema.js';
import { verdictOnStep } from '../checks/verdict.js';
import type { FlowContext } from '../context.js';
import type { LoggedCall } from '../journal/entries.js';
import { loadPayload, storePayload } from '../journal/payloads.js';
import { thisSender } from '../journal/senders.js';
import type { Located } from '../journal/session.js';
import { bind } from '../journal/transactions.js';
import { limits } from '../limits.js';
import { buildPayload, type Ids } from '../payload/build.js';
import { checkInputs, inputNamesOf } from '../payload/inputs.js';
import { applyOverrides } from '../payload/overrides.js';
import { factsOf } from '../payload/parties.js';
import { textAt } from '../payload/paths.js';
import { saveFrom } from '../payload/saved.js';
import { publishedStep } from '../published/flow.js';
import { CITY_INPUT } from '../published/inputs.js';
import { publishedPayload } from '../published/payload.js';
import { blocked, type Target } from './target.js';

/** A send that is in the journal, and is now to be made. */
export interface Dispatch {
  call: LoggedCall;
  text: string;
  isResend: boolean;
  overrides?: string[];
  validation?: Verdict;
}

/** Builds and checks a step's payload, and journals the send. Anything that stops it is the answer instead. */
export async function prepare(
  context: FlowContext,
  located: Located,
  projection: Projection,
  { step, row }: Target,
  input: ProceedInput & { chained?: boolean },
): Promise<Dispatch | ProceedOutput> {
  const { session, run, attempt } = located;
  const about = { step_key: step.key, action: step.type };
  const stopped = (reason: string, message: string, more?: Partial<ProceedOutput>): ProceedOutput => ({
    ...blocked(projection, reason, message),
    ...about,
    ...more,
  });
  const overrides = Object.keys(input.payload_overrides ?? {});
  if (row?.send_state) {
    if (overrides.length === 0 && !input.dry_run) return prepareResend(context, located, row.seq);
    return stopped('overrides_not_applicable', `${step.type} is to be sent again exactly as it was.`);
  }
  if (attempt.log.length >= limits.exchangesPerAttempt) {
    return stopped('limit', `An attempt holds at most ${limits.exchangesPerAttempt} exchanges. Restart the run.`);
  }

  const { inputs, problems } = checkInputs(step, withCity(located, step, input.inputs));
  if (waitsForCaller(step, input)) return inputsWanted(located, { step, row }, input, []);
  if (problems.length > 0) return inputsWanted(located, { step, row }, input, problems);

  const ids = {
    transactionId: attempt.transactionId ?? randomUUID(),
    messageId: messageIdFor(located, projection, { step, row }),
  };
  const built = await makePayload(context, located, step, ids, inputs);
  if ('reason' in built) return stopped(built.reason, built.message, built.details && { details: built.details });
  const { payload } = built;
  const faults = applyOverrides(payload, input.payload_overrides ?? {}, run.flow.profile);
  if (faults.length > 0) {
    return stopped('overrides_refused', `${count(faults.length, 'override')} cannot be applied, so none was.`, {
      override_problems: faults,
    });
  }
  const mode = context.config.flows.validation;
  const validation = verdictOnStep(run.flow, step, payload, mode);
  // A published sample is sent as it is, since the user did not write it and cannot mend it.
  if (validation.status === 'invalid' && mode === 'enforce' && !input.dry_run && !run.flow.published) {
    const [first] = validation.findings;
    return stopped('validation_failed', `The payload fails its schema at ${first?.json_path}: ${first?.message}`, {
      validation,
    });
  }

  const text = JSON.stringify(payload);
  const messageId = textAt(payload, run.flow.profile.envelope.message_id) ?? ids.messageId;
  const stored = { action: step.type, direction: 'outbound' as const, messageId, timestamp: session.at };
  const payloadId = await storePayload(context, { sessionId: session.view.session_id, ...stored, text });
  const made = { validation, ...(overrides.length > 0 && { overrides }) };
  if (input.dry_run) {
    const read = { session_id: session.view.session_id, payload_id: payloadId };
    const message = `Drafted ${step.type}, and sent nothing.`;
    return {
      outcome: 'DRAFTED',
      ...about,
      ...made,
      message,
      payload_id: payloadId,
      tool: 'record_get_payload',
      arguments: read,
    };
  }
  if (!attempt.transactionId) bind(located, ids.transactionId, 0);
  const saves = await saveFrom(context, located, step, payload);
  const call: LoggedCall = {
    entryType: 'API',
    ...stored,
    payloadId,
    seq: attempt.seq + 1,
    sendState: 'in_flight',
    sender: thisSender(context),
    stepKey: step.key,
    saved: saves.saved,
    facts: factsOf(payload, run.flow.profile),
    chained: input.chained,
  };
  session.addTo(located, 'flow.exchange', { exchange: call });
  const ofSchema = mode === 'off' || !run.flow.published ? [] : sampleProblems(run.flow, step, payload);
  recordProblems(context, located, [...built.problems, ...ofSchema, ...saves.problems], {
    ...about,
    seq: call.seq,
    payload_id: payloadId,
  });
  return { call, text, isResend: false, ...made };
}

/** A manual step must be named. One with inputs must be given some, even if each has a default. */
function waitsForCaller({ key, manual, input: declared = [] }: Step, { inputs, trigger_extra }: ProceedInput): boolean {
  if (manual) return inputs?.id !== key && !trigger_extra;
  return declared.length > 0 && !inputs;
}

/** The session's city outranks the one that a published step offers as its default or sample. */
function withCity({ session, run }: Located, step: Step, inputs: JsonObject = {}): JsonObject {
  const { city } = session.view;
  const isAsked = run.flow.published && inputNamesOf(step).includes(CITY_INPUT);
  return city && isAsked ? { ...inputs, [CITY_INPUT]: city } : inputs;
}

async function makePayload(
  context: FlowContext,
  located: Located,
  step: Step,
  ids: Ids,
  inputs: JsonObject,
): Promise<{ payload: JsonObject; problems: Problem[] } | { reason: string; message: string; details?: JsonObject }> {
  if (located.run.flow.published) {
    const made = await publishedPayload(context, located, step, ids, inputs);
    if ('payload' in made) return made;
    const names = inputNamesOf(step);
    const advice = names.length > 0 ? `; or it needs other values for the step's inputs (${names.join(', ')})` : '';
    return { reason: 'script_failed', message: `The definition is at fault: ${made.failure}${advice}` };
  }
  const { payload, missing } = buildPayload(context, located, step, ids, inputs);
  if (missing.length === 0) return { payload, problems: [] };
  const message = `The template of ${step.key} has no value for ${missing.join(', ')}.`;
  return { reason: 'requirements_not_met', message, details: { missing } };
}

async function prepareResend(context: FlowContext, located: Located, seq: number | undefined): Promise<Dispatch> {
  const { session, attempt } = located;
  const call = attempt.log.findLast((exchange) => exchange.seq === seq) as LoggedCall;
  const { text } = await loadPayload(context, session.view.session_id, call.payloadId);
  session.addTo(located, 'flow.resending', { seq: call.seq, sender: thisSender(context) });
  return { call: { ...call, chained: false }, text, isResend: true };
}

/** A reply goes under its request's id, and anything else under a new one. */
function messageIdFor({ run }: Located, { sequence }: Projection, { step, row }: Target): string {
  if (row?.awaiting_message_id) return row.awaiting_message_id;
  const named = publishedStep(run.flow, step.key)?.request;
  if (named) return sequence.find(({ key }) => key === named)?.message_id ?? randomUUID();
  const request = step.unsolicited
    ? undefined
    : sequence.slice(0, Math.max(0, row?.index ?? 0)).findLast(({ pair }) => pair === step.key);
  return request?.message_id ?? randomUUID();
}

function inputsWanted(
  { session, run, attempt }: Located,
  { step, row }: Target,
  input: ProceedInput,
  problems: NonNullable<ProceedOutput['input_problems']>,
): ProceedOutput {
  const needed = inputsOf(step);
  const inputs: JsonObject = { ...needed.example, ...(step.manual && { id: step.key }) };
  const isExtra = run.flow.extraSequence.includes(step);
  const target = isExtra ? { trigger_extra: step.key, message_id: row?.awaiting_message_id } : { step_key: step.key };
  const causes = problems.map(({ field, message }) => `${field ?? 'inputs'}: ${message}`).join('; ');
  return {
    outcome: 'INPUT_REQUIRED',
    message: causes ? `The inputs of ${step.key} are at fault. ${causes}` : `${step.key} needs inputs.`,
    step_key: step.key,
    action: step.type,
    transaction_id: attempt.transactionId,
    inputs_required: needed,
    ...(input.inputs && problems.length > 0 && { input_problems: problems }),
    tool: 'flow_proceed',
    arguments: { session_id: session.view.session_id, flow_id: run.flow.id, ...target, inputs },
  };
}
