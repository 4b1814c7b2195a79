import { setTimeout } from 'node:timers/promises';
import { isForm } from '@confer/flow';
import { type AboutFlow, ConferError, type FlowResult, type RunFlowInput } from '@confer/protocol';
import { buildOf } from '../catalog/load.js';
import { flowNamed } from '../catalog/named.js';
import type { FlowContext } from '../context.js';
import { thisSender } from '../journal/senders.js';
import { transact } from '../journal/transact.js';
import { type PlayableFlow, withScripts } from '../published/flow.js';
import { withMadeUpInputs } from '../published/samples.js';
import { listenFor, openReceiver } from '../receiver/listeners.js';
import { endpointOf } from '../receiver/urls.js';
import { newSession } from '../sessions.js';
import { pin } from '../start.js';
import { drive } from './drive.js';
import { end, timeoutOf, withPayloads } from './ending.js';
import { type Plan, planRun, type RunOptions } from './plan.js';
import { makePayloadsFolder, writePayloads } from './submission.js';

const DEFAULT_TIMEOUT_SECONDS = 60;
/** How long a run that ends with a catalog listens for further ones. */
const FURTHER_REPLIES_MS = 1000;

/** Drives one flow to its end. A run that fails is a result, and no error. */
export async function runFlow(context: FlowContext, input: RunFlowInput): Promise<FlowResult> {
  assertOneTarget(input);
  return play(context, withScripts(flowNamed(context, input.flow), input.scripts), input);
}

export function assertOneTarget({ against, demo }: RunOptions): void {
  if (Boolean(against) === Boolean(demo)) {
    throw new ConferError('validation_error', 'give either a URL to run against, or demo');
  }
}

export async function play(context: FlowContext, given: PlayableFlow, input: RunOptions): Promise<FlowResult> {
  const flow = input.demo ? withMadeUpInputs(given) : given;
  const [first, second] = flow.profile.parties;
  const plan = planRun(context, flow, input.role?.trim().toUpperCase() ?? openingParty(flow), input);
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
  if (stop?.reason === 'interrupted' && timeout.aborted) {
    stop = await timeoutOf(context, run, seconds);
  } else if (stop?.reason === 'interrupted' && otherStop) {
    stop = { ...otherStop, payload_id: undefined, message: `the other side: ${otherStop.message}` };
  }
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

function openingParty({ sequence: [opening], profile }: PlayableFlow): string {
  const [first, second] = profile.parties;
  if (!opening) return first.name;
  // A form's owner hosts it, so it is the other party that moves.
  if (!isForm(opening.type)) return opening.owner;
  return opening.owner === first.name ? second.name : first.name;
}

/** Opens a session against the `party` at `url`, and starts the run in it. */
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
