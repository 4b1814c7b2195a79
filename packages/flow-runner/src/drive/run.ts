import { setTimeout } from 'node:timers/promises';
import { isForm } from '@confer/flow';
import { shorten } from '@confer/host';
import { type AboutFlow, ConferError, type FlowResult, type FlowStatus, type RunFlowInput } from '@confer/protocol';
import { buildOf } from '../catalog/load.js';
import type { FlowContext } from '../context.js';
import { loadPayload } from '../journal/payloads.js';
import { thisSender } from '../journal/senders.js';
import { transact } from '../journal/transact.js';
import { type PlayableFlow, withScripts } from '../published/flow.js';
import { withMadeUpInputs } from '../published/samples.js';
import { listenFor, openReceiver } from '../receiver/listeners.js';
import { endpointOf } from '../receiver/urls.js';
import { statusOf } from '../report.js';
import { newSession } from '../sessions.js';
import { pin } from '../start.js';
import { drive, type Stop } from './drive.js';
import { flowNamed, type Plan, planRun, type RunOptions } from './plan.js';
import { makePayloadsFolder, writePayloads } from './submission.js';

const DEFAULT_TIMEOUT_SECONDS = 60;
/** How long a run that ends with a catalog listens for further ones. */
const FURTHER_REPLIES_MS = 1000;
const MAX_PAYLOADS_QUOTED = 20;
const MAX_QUOTED_CHARACTERS = 32_000;

/** Drives one flow to its end. A run that fails is a result, and no error. */
export async function runFlow(context: FlowContext, input: RunFlowInput): Promise<FlowResult> {
  assertOneTarget(input);
  return play(context, withScripts(flowNamed(context, input.flow), input.scripts), input);
}

export function assertOneTarget({ against, demo }: RunOptions): void {
  if (Boolean(against) === Boolean(demo))
    throw new ConferError('validation_error', 'give either a URL to run against, or demo');
}

export async function play(context: FlowContext, given: PlayableFlow, input: RunOptions): Promise<FlowResult> {
  const flow = input.demo ? withMadeUpInputs(given) : given;
  const [first, second] = flow.profile.parties;
  const [opening] = flow.sequence;
  const opensAsFirst = !opening || (opening.owner === first.name) !== isForm(opening.type);
  const plan = planRun(context, flow, input.role?.trim().toUpperCase() ?? (opensAsFirst ? first : second).name, input);
  const [ours, theirs] = plan.role === first.name ? [first, second] : [second, first];
  const otherPlan = input.demo ? planRun(context, flow, theirs.name, input) : undefined;

  const folder = input.payloads && makePayloadsFolder(context, input.payloads, flow);
  const started = performance.now();
  const seconds = input.timeout ?? DEFAULT_TIMEOUT_SECONDS;
  const { baseUrl } = await openReceiver(context, input.listen);
  const urlOf = ({ segment }: { segment: string }): string => `${baseUrl}/${endpointOf(buildOf(flow), segment)}`;
  const quiet = { ...context, onProgress: undefined };
  const run = await begin(context, plan, input.against ?? urlOf(theirs), theirs.name, input);
  const other = otherPlan && (await begin(quiet, otherPlan, urlOf(ours), ours.name, input));

  const timeout = AbortSignal.timeout(seconds * 1000);
  const over = new AbortController();
  const signal = AbortSignal.any([timeout, over.signal, ...(context.signal ? [context.signal] : [])]);
  // In a demo, the side that cannot go on stops both.
  const helper = other && drive({ ...quiet, signal }, otherPlan, other, true).finally(() => over.abort());
  const own = drive({ ...context, signal }, plan, run, false).finally(() => over.abort());
  const [ownStop, otherStop] = await Promise.all([own, helper]);

  let stop = ownStop;
  if (stop?.reason === 'interrupted' && timeout.aborted) stop = await timeoutOf(context, run, seconds);
  else if (stop?.reason === 'interrupted' && otherStop)
    stop = { ...otherStop, payload_id: undefined, message: `the other side: ${otherStop.message}` };
  const mayGetMore = flow.published && !input.demo && plan.role === 'BAP' && flow.sequence.at(-1)?.type === 'on_search';
  if (!stop && mayGetMore) await setTimeout(FURTHER_REPLIES_MS);
  const otherStatus = other && (await end(context, other, stop));
  const status = await end(context, run, stop, otherStatus);
  if (folder) await writePayloads(context, run, folder);
  return {
    session_id: run.session_id,
    ...status,
    refusals: await withPayloads(context, run, status.refusals),
    timed_out: stop?.reason === 'timeout',
    stopped: stop?.message ?? null,
    elapsed_ms: Math.round(performance.now() - started),
    ...(folder && { payloads_folder: folder }),
  };
}

async function begin(
  context: FlowContext,
  { flow, role, notice }: Plan,
  url: string,
  party: string,
  input: RunOptions,
): Promise<AboutFlow> {
  const [ourId, theirId] =
    role === flow.profile.parties[0].name ? [input.bap_id, input.bpp_id] : [input.bpp_id, input.bap_id];
  const about = {
    subscriber_url: url,
    np_type: party,
    subscriber_id: theirId,
    mock_subscriber_id: ourId,
    city: input.city,
    auto_advance: false,
    receiver_public_url: input.public_url,
  };
  const { session_id, callback_url } = await newSession(context, flow, about, {
    address: input.listen,
    isDemo: input.demo,
  });
  await transact(context, session_id, (session) => {
    pin(session, flow);
    const located = session.locate({ flow_id: flow.id });
    const driver = thisSender(context, (input.timeout ?? DEFAULT_TIMEOUT_SECONDS) * 1000);
    session.addTo(located, 'flow.driven', { driver });
    return listenFor(context, located);
  });
  context.onProgress?.({ stage: `playing ${role} against ${url}; callbacks go to ${callback_url}`, milestone: true });
  if (notice) context.onProgress?.({ stage: notice, milestone: true });
  return { session_id, flow_id: flow.id };
}

/** Says what the run was waiting for, and what was refused meanwhile. */
function timeoutOf(context: FlowContext, run: AboutFlow, seconds: number): Promise<Stop> {
  return transact(context, run.session_id, (session) => {
    const { sequence, extra_steps: extras, refusals } = statusOf(session.locate(run));
    const due = [...sequence, ...extras].find(({ status }) => status !== 'COMPLETE');
    const refusal = refusals.at(-1);
    const parts = [`${seconds} s passed`];
    if (due?.send_state) parts.push(` with no answer to ${due.action}`);
    else if (due) parts.push(` waiting for ${isForm(due.action) ? `the form ${due.key}` : due.action}`);
    if (refusal) parts.push(`; ${refusal.action} was refused (${refusal.message})`);
    return { reason: 'timeout', message: parts.join(''), step_key: due?.key };
  });
}

/** `other` is how the other side of a demo ended. */
function end(context: FlowContext, run: AboutFlow, stop: Stop | undefined, other?: FlowStatus): Promise<FlowStatus> {
  return transact(context, run.session_id, (session) => {
    const located = session.locate(run);
    if (other)
      session.addTo(located, 'flow.found', {
        findings: notSeenHere(other.findings),
        warnings: notSeenHere(other.warnings),
      });
    if (stop) session.addTo(located, 'flow.ended', stop);
    const status = statusOf(located);
    // Left open, it would take the first call of the next run.
    session.add('flow.closed', {});
    return status;
  });
}

/** Both sides check each payload against the schema. The other's ids mean nothing in this session. */
function notSeenHere(findings: FlowStatus['findings']): FlowStatus['findings'] {
  return findings.filter(({ code }) => !code.startsWith('SCHEMA_')).map(({ payload_id, seq, ...finding }) => finding);
}

/** A result may be all that its reader has, as in CI, so it holds more of each body than a status does. */
function withPayloads(
  context: FlowContext,
  run: AboutFlow,
  refusals: FlowStatus['refusals'],
): Promise<FlowStatus['refusals']> {
  return Promise.all(
    refusals.map(async (refusal, index) => {
      if (!refusal.payload_id || index >= MAX_PAYLOADS_QUOTED) return refusal;
      const { text } = await loadPayload(context, run.session_id, refusal.payload_id);
      return { ...refusal, payload: shorten(text, MAX_QUOTED_CHARACTERS) };
    }),
  );
}
