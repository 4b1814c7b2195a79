import { isForm } from '@confer/flow';
import type { JsonObject } from '@confer/host';
import {
  type AboutFlow,
  ConferError,
  type FlowResult,
  type ProceedInput,
  type RunFlowInput,
  type Step,
} from '@confer/protocol';
import { wait } from '../await.js';
import { buildOf } from '../catalog/load.js';
import { allSteps } from '../catalog/runnable.js';
import type { FlowContext } from '../context.js';
import { fetchForm, submitForm } from '../forms/fill.js';
import { streamOf, transact } from '../journal/transact.js';
import { listenFor, openReceiver } from '../receiver/listeners.js';
import { endpointOf } from '../receiver/urls.js';
import { move } from '../send/move.js';
import { newSession } from '../sessions.js';
import { pin } from '../start.js';
import { statusOf } from '../status.js';
import { flowNamed, type Plan, planRun } from './plan.js';

/** Drives one flow to its end by doing what `next` says. A run that fails is a result, and no error. */
export async function runFlow(context: FlowContext, input: RunFlowInput): Promise<FlowResult> {
  if (Boolean(input.against) === Boolean(input.demo))
    throw new ConferError('validation_error', 'give either a URL to run against, or demo');
  const flow = flowNamed(context, input.flow);
  const [first, second] = flow.profile.parties;
  const [opening] = flow.sequence;
  const opensAsFirst = !opening || (opening.owner === first.name) !== isForm(opening.type);
  const plan = planRun(context, flow, input.role?.trim().toUpperCase() ?? (opensAsFirst ? first : second).name, input);
  const [ours, theirs] = plan.role === first.name ? [first, second] : [second, first];
  const otherPlan = input.demo ? planRun(context, flow, theirs.name, input) : undefined;

  const started = performance.now();
  const timeout = AbortSignal.timeout((input.timeout ?? 60) * 1000);
  const over = new AbortController();
  const bounded = {
    ...context,
    signal: AbortSignal.any([timeout, over.signal, ...(context.signal ? [context.signal] : [])]),
  };
  const { baseUrl } = await openReceiver(context, input.listen);
  const urlOf = ({ segment }: { segment: string }): string => `${baseUrl}/${endpointOf(buildOf(flow), segment)}`;
  const run = await begin(context, plan, input.against ?? urlOf(theirs), theirs.name, input);
  const other =
    otherPlan && (await begin({ ...context, onProgress: undefined }, otherPlan, urlOf(ours), ours.name, input));

  const helper = other && drive({ ...bounded, onProgress: undefined }, otherPlan, other, true);
  // In a demo, the side that cannot go on stops both.
  void helper?.then((cause) => cause && over.abort(cause));
  const cause = await drive(bounded, plan, run, false);
  const isCutShort = cause !== undefined && bounded.signal.aborted;
  over.abort();
  const otherCause = await helper;
  const status = await transact(context, run.session_id, (session) => {
    const final = statusOf(session.locate(run));
    // Left open, it would take the first call of the next run.
    session.add('flow.closed', {});
    return final;
  });
  const timedOut = isCutShort && timeout.aborted;
  const why = timedOut
    ? `${input.timeout ?? 60} s passed`
    : context.signal?.aborted
      ? 'it was interrupted'
      : `the other side: ${otherCause}`;
  const stopped = isCutShort ? why : (cause ?? null);
  const passed = status.passed && stopped === null;
  return {
    session_id: run.session_id,
    ...status,
    passed,
    timed_out: timedOut,
    stopped,
    elapsed_ms: Math.round(performance.now() - started),
  };
}

async function begin(
  context: FlowContext,
  { flow, role }: Plan,
  url: string,
  party: string,
  input: RunFlowInput,
): Promise<AboutFlow> {
  const about = { subscriber_url: url, np_type: party, auto_advance: false, receiver_public_url: input.public_url };
  const { session_id, callback_url } = await newSession(context, flow, about, input.listen);
  await transact(context, session_id, (session) => {
    pin(session, flow);
    return listenFor(context, session.locate({ flow_id: flow.id }));
  });
  context.onProgress?.({ stage: `playing ${role} against ${url}; callbacks go to ${callback_url}`, milestone: true });
  return { session_id, flow_id: flow.id };
}

/** Gives why it stopped short, if it did. One that `stays` goes on answering after the end, until it is stopped. */
async function drive(context: FlowContext, plan: Plan, run: AboutFlow, stays: boolean): Promise<string | undefined> {
  const { signal } = context;
  const extras = [...plan.extras];
  const valuesFor = (key: unknown): JsonObject =>
    plan.valuesFor(allSteps(plan.flow).find((step) => step.key === key) as Step);
  try {
    for (let told = 0; ; ) {
      const { next, events, head } = await transact(context, run.session_id, (session, head) => ({
        ...statusOf(session.locate(run)),
        events: session.events.slice(told),
        head,
      }));
      for (const { summary } of events) context.onProgress?.({ stage: summary, milestone: true });
      told += events.length;
      const extra = next.outcome === 'COMPLETE' ? extras.shift() : undefined;
      if (next.outcome === 'COMPLETE' && !extra && !stays) return undefined;
      signal?.throwIfAborted();

      const call: ProceedInput & { fields?: JsonObject } = {
        ...run,
        ...next.arguments,
        ...(extra && { trigger_extra: extra }),
      };
      if (extra || next.tool === 'flow_proceed') {
        if (next.reason === 'outcome_unknown') return next.message;
        const { result } = await move(
          context,
          { ...call, inputs: valuesFor(call.trigger_extra ?? next.step_key) },
          { signal },
        );
        const hasFailed =
          result.outcome === 'SENT' ? result.ack !== 'ACK' : ['BLOCKED', 'INPUT_REQUIRED'].includes(result.outcome);
        if (hasFailed) return result.outcome === 'SENT' ? `${result.action} was not accepted` : result.message;
      } else if (next.tool === 'form_fetch') {
        await fetchForm(context, call);
      } else if (next.tool === 'form_submit') {
        await submitForm(context, {
          ...call,
          fields: { ...call.fields, ...(await answersIn(context, run, valuesFor(next.step_key))) },
        });
      } else if (next.tool === 'flow_await') {
        await wait(context, call);
      } else if (next.outcome === 'COMPLETE') {
        await context.shared.journal.wait(streamOf(run.session_id), head, 1000, signal);
      } else {
        return next.message;
      }
    }
  } catch (error) {
    if (!signal?.aborted && !ConferError.is(error)) throw error;
    return signal?.aborted && stays ? undefined : ConferError.from(error).message;
  }
}

/** Of all the values that were given, those that the fetched form has a field for. */
function answersIn(context: FlowContext, run: AboutFlow, values: JsonObject): Promise<JsonObject> {
  return transact(context, run.session_id, (session) => {
    const fields = [...session.locate(run).attempt.fetchedForms.values()].at(-1) ?? [];
    return Object.fromEntries(Object.entries(values).filter(([name]) => fields.some((field) => field.name === name)));
  });
}
