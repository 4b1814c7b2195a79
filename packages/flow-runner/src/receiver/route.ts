import { beckn } from '@confer/flow';
import { BrokenBody, BudgetFull, exceededLimit, jsonOr, MAX_NESTING, shorten } from '@confer/host';
import { ConferError, type Profile } from '@confer/protocol';
import type { FlowContext } from '../context.js';
import { serveForm } from '../forms/host.js';
import { endpointState } from '../journal/expectations.js';
import { transact } from '../journal/transact.js';
import { limits } from '../limits.js';
import { textAt } from '../payload/paths.js';
import { type Arrival, type Call, type Dialect, type Reply, refusal, respond } from './call.js';
import { deliver } from './deliver.js';
import { type Body, withBody } from './intake.js';
import { tellListeners, turnAwayAnywhere } from './refusals.js';
import { endpointOf } from './urls.js';

/** Answers a participant: its calls, and the forms that it is to fill in. A proxy may put any path in front. */
export async function receive(context: FlowContext, request: Request): Promise<Response> {
  let dialect: Dialect = { profile: beckn };
  try {
    const url = new URL(request.url);
    const segments = url.pathname.split('/').filter(Boolean).map(decoded);
    // A form's path ends in forms/<domain>/<key>, and perhaps /submit.
    const isFormUrl = url.searchParams.has('session_id') && segments.slice(-4, -2).includes('forms');
    if (isFormUrl) return await serveForm(context, request, segments);

    const [domain = '', version = '', party = '', action] = segments.slice(-4);
    const endpoint = endpointOf({ domain, version }, party);
    const { latestSessionId } = await endpointState(context, endpoint);
    if (latestSessionId) dialect = await transact(context, latestSessionId, (session) => session.opened);
    // A demo has no keys to sign with. Any other session checks the signature again.
    const profile = dialect.isDemo ? { ...dialect.profile, signing: undefined } : dialect.profile;
    const isCallbackUrl = action !== undefined && profile.parties.some(({ segment }) => segment === party);
    const where = { endpoint, party, urlAction: shorten(segments.at(-1) ?? '', limits.idLength) };
    if (isCallbackUrl) return respond(dialect, await answer(context, request, profile, where));
    return await misaddressed(context, request, profile, where);
  } catch (error) {
    if (error instanceof BrokenBody) return respond(dialect, refusal(400, 'MALFORMED_CONTEXT', error.message));
    context.onError(error, 'the receiver');
    return respond(dialect, refusalFor(ConferError.from(error)));
  }
}

type Where = Pick<Call, 'endpoint' | 'urlAction'> & { party: string };

async function answer(context: FlowContext, request: Request, profile: Profile, where: Where): Promise<Reply> {
  const unread = arrivalOf('', undefined, profile, where);
  if (request.method !== 'POST') {
    const reply = { ...refusal(405, 'METHOD_NOT_ALLOWED', 'actions are posted'), headers: { allow: 'POST' } };
    return tellListeners(context, unread, reply);
  }
  const reply = await withBody(context, request, limits.payloadBytes, async (body) => {
    const payload = payloadIn(body);
    const arrival = arrivalOf(body.text, payload, profile, where);
    const fault = faultIn(body, payload, profile, where);
    if (fault) return turnAwayAnywhere(context, arrival, fault);
    const callerId = textAt(payload, callerOf(profile, where)?.id);
    return deliver(context, profile, {
      ...where,
      ...arrival,
      headers: request.headers,
      body: body.bytes,
      payload,
      callerId,
    });
  });
  if (reply) return reply;
  const message = `a payload may be at most ${limits.payloadBytes / 2 ** 20} MiB`;
  return tellListeners(context, unread, refusal(413, 'PAYLOAD_TOO_LARGE', message));
}

/** Its body may still say which run it was meant for. */
async function misaddressed(context: FlowContext, request: Request, profile: Profile, where: Where): Promise<Response> {
  const reply = refusal(404, 'UNKNOWN_ROLE', "post to <callback_url>/<action>, where callback_url is the session's");
  if (request.method === 'POST') {
    await withBody(context, request, limits.payloadBytes, (body) =>
      turnAwayAnywhere(context, arrivalOf(body.text, payloadIn(body), profile, where), reply),
    );
  }
  return Response.json({ error: reply.error }, { status: reply.status });
}

/** The cause stays in the log, since the caller is a stranger. */
function refusalFor(error: ConferError): Reply {
  const message = 'the call could not be recorded; send it again';
  if (error instanceof BudgetFull) {
    return { ...refusal(503, 'RECEIVER_BUSY', message), headers: { 'retry-after': '1' } };
  }
  return refusal(500, 'INTERNAL_ERROR', message);
}

function payloadIn({ text, shape }: Body): unknown {
  return exceededLimit(shape, limits.payloadValues) ? undefined : jsonOr(text, undefined);
}

function callerOf({ parties }: Profile, { party }: Where): Profile['parties'][number] | undefined {
  return parties.find(({ segment }) => segment !== party);
}

function faultIn({ shape }: Body, payload: unknown, profile: Profile, where: Where): Reply | undefined {
  const malformed = (message: string): Reply => refusal(400, 'MALFORMED_CONTEXT', message);
  const exceeded = exceededLimit(shape, limits.payloadValues);
  if (shape.depth > MAX_NESTING) return malformed(`a payload ${exceeded}`);
  if (exceeded) return refusal(413, 'PAYLOAD_TOO_LARGE', `a payload ${exceeded}`);
  if (payload === undefined) return malformed('the body is not JSON');

  const { envelope } = profile;
  const ids = [envelope.message_id, envelope.action, envelope.transaction_id];
  const lacking = [...ids, callerOf(profile, where)?.uri].filter((path) => path && !textAt(payload, path));
  if (lacking.length > 0) {
    return malformed(`the payload needs text at ${lacking.map((path) => `$.${path}`).join(', ')}`);
  }
  const values = ids.map((path) => textAt(payload, path) ?? '');
  if (values.every((id) => id.length <= limits.idLength && id === id.trim())) return undefined;
  return malformed(`${ids.join(', ')} may have at most ${limits.idLength} characters each, and no space around them`);
}

function arrivalOf(text: string, payload: unknown, profile: Profile, where: Where): Arrival {
  const { envelope } = profile;
  const idAt = (path: string): string => shorten(textAt(payload, path) ?? '', limits.idLength);
  return {
    endpoint: where.endpoint,
    text,
    action: idAt(envelope.action) || where.urlAction,
    messageId: idAt(envelope.message_id),
    transactionId: idAt(envelope.transaction_id),
    timestamp: textAt(payload, envelope.timestamp)?.slice(0, 100),
    callerUri: textAt(payload, callerOf(profile, where)?.uri),
  };
}

function decoded(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}
