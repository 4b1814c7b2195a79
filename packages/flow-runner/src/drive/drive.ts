// Takes one side of a run to its end, by doing what `next` says.
import { isForm } from '@confer/flow';
import { type JsonObject, shorten } from '@confer/host';
import { maskSecrets } from '@confer/masking';
import {
  type AboutFlow,
  ConferError,
  type FlowEnding,
  type FlowEvent,
  type FlowStatus,
  type ProceedInput,
  type ProceedOutput,
  type Step,
} from '@confer/protocol';
import { rearm } from '../await.js';
import { allSteps } from '../catalog/runnable.js';
import type { FlowContext } from '../context.js';
import { fetchForm, submitForm } from '../forms/fill.js';
import { transact, waitForEntry } from '../journal/transact.js';
import { textAt } from '../payload/paths.js';
import { asText } from '../payload/template.js';
import { statusOf } from '../report.js';
import { move } from '../send/move.js';
import { NoAnswer } from '../wire/http.js';
import type { Plan } from './plan.js';

/** A run that has refused a callback has failed. It waits this long for a corrected one, and no longer. */
const CORRECTION_MS = 5000;
const RECHECK_MS = 1000;

export type Stop = Omit<FlowEnding, 'at'>;

/** Gives why it stopped short, if it did. One that `stays` goes on answering after the end, until it is stopped. */
export async function drive(
  context: FlowContext,
  plan: Plan,
  run: AboutFlow,
  stays: boolean,
): Promise<Stop | undefined> {
  const extras = [...plan.extras];
  let told = 0;
  let stepKey: string | undefined;
  try {
    for (;;) {
      const { status, events, head, lastAcceptedAt } = await lookAt(context, run, told);
      for (const { summary } of events) context.onProgress?.({ stage: summary, milestone: true });
      told += events.length;
      const { next } = status;
      stepKey = next.step_key;
      const broken = status.findings.find(({ code }) => code === 'SCRIPT_FAILED');
      if (broken) {
        return {
          reason: 'script_failed',
          message: `The definition is at fault: ${broken.message}`,
          step_key: broken.step_key,
        };
      }
      const extra = next.outcome === 'COMPLETE' ? extras.shift() : undefined;
      if (next.outcome === 'COMPLETE' && !extra && !stays) return undefined;
      context.signal?.throwIfAborted();

      const isWaiting = !extra && (next.tool === 'flow_await' || next.outcome === 'COMPLETE');
      if (isWaiting) {
        const stop = uncorrected(context, status, lastAcceptedAt);
        if (stop) return { step_key: stepKey, ...stop };
        await waitForEntry(context, run.session_id, head, RECHECK_MS);
      } else {
        const stop = await act(context, plan, run, status, extra);
        if (stop) return { step_key: stepKey, ...stop };
      }
    }
  } catch (error) {
    if (context.signal?.aborted) {
      return stays ? undefined : { reason: 'interrupted', message: 'it was interrupted', step_key: stepKey };
    }
    if (!ConferError.is(error)) throw error;
    return { reason: reasonFor(error), message: error.message, step_key: stepKey };
  }
}

interface Look {
  status: FlowStatus;
  /** Those that the caller has not been told of. */
  events: FlowEvent[];
  head: number;
  lastAcceptedAt: string;
}

function lookAt(context: FlowContext, run: AboutFlow, eventsTold: number): Promise<Look> {
  return transact(context, run.session_id, async (session, head) => {
    const located = session.locate(run);
    const status = statusOf(located);
    if (status.next.tool === 'flow_await') await rearm(context, located);
    const lastAcceptedAt = located.attempt.log.findLast(({ isRefused }) => !isRefused)?.at ?? '';
    return { status, events: session.events.slice(eventsTold), head, lastAcceptedAt };
  });
}

function uncorrected(context: FlowContext, { refusals }: FlowStatus, lastAcceptedAt: string): Stop | undefined {
  const refusal = refusals.findLast(({ fails_run: fails }) => fails);
  if (!refusal || refusal.at < lastAcceptedAt) return undefined;
  if (context.now().getTime() - Date.parse(refusal.at) < CORRECTION_MS) return undefined;
  const message = `${refusal.action} was refused (${refusal.message}), and no corrected one came`;
  return { reason: 'refused_callback', message, payload_id: refusal.payload_id };
}

async function act(
  context: FlowContext,
  plan: Plan,
  run: AboutFlow,
  { next }: FlowStatus,
  extra: string | undefined,
): Promise<Stop | undefined> {
  const call: ProceedInput & { fields?: JsonObject } = {
    ...run,
    ...next.arguments,
    ...(extra && { trigger_extra: extra }),
  };
  const step = allSteps(plan.flow).find(({ key }) => key === (call.trigger_extra ?? next.step_key));
  const values = (): JsonObject => plan.valuesFor(step as Step);
  if (extra || next.tool === 'flow_proceed') {
    if (next.reason === 'outcome_unknown') return { reason: 'no_answer', message: next.message };
    const { result } = await move(context, { ...call, inputs: values() }, { signal: context.signal });
    return stopAfter(result);
  }
  const submissionId = step && isForm(step.type) ? textAt(values(), 'submission_id') : undefined;
  if (submissionId) {
    await submitForm(context, { ...run, step_key: step?.key, submission_id: submissionId });
  } else if (next.tool === 'form_fetch') {
    await fetchForm(context, call);
  } else if (next.tool === 'form_submit') {
    await submitForm(context, { ...call, fields: { ...call.fields, ...(await answersIn(context, run, values())) } });
  } else {
    return { reason: next.reason ?? 'blocked', message: next.message };
  }
  return undefined;
}

function stopAfter(result: ProceedOutput): Stop | undefined {
  const { outcome, action, ack, payload_id, http_status, ack_body: body } = result;
  if (outcome === 'BLOCKED' || outcome === 'INPUT_REQUIRED') {
    return { reason: result.reason ?? 'input_required', message: result.message };
  }
  if (outcome !== 'SENT' || ack === 'ACK') return undefined;
  const answer = shorten(maskSecrets(asText(body)), 500) || 'with no body';
  return {
    reason: ack === 'NACK' ? 'nack' : 'unacknowledged',
    message: `${action} was not accepted: HTTP ${http_status} ${answer}`,
    payload_id,
    http_status,
    body,
  };
}

function reasonFor({ cause, code }: ConferError): string {
  if (!(cause instanceof NoAnswer)) return code;
  return cause.connected ? 'no_answer' : 'unreachable';
}

/** Of all the values that were given, those that the fetched form has a field for. */
function answersIn(context: FlowContext, run: AboutFlow, values: JsonObject): Promise<JsonObject> {
  return transact(context, run.session_id, (session) => {
    const fields = [...session.locate(run).attempt.fetchedForms.values()].at(-1) ?? [];
    return Object.fromEntries(Object.entries(values).filter(([name]) => fields.some((field) => field.name === name)));
  });
}
