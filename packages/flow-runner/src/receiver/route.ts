import { beckn } from '@confer/flow';
import { BrokenBody, BudgetFull, exceededLimit, jsonOr, MAX_NESTING } from '@confer/host';
import { ConferError, type Profile } from '@confer/protocol';
import type { FlowContext } from '../context.js';
import { serveForm } from '../forms/host.js';
import { endpointState } from '../journal/expectations.js';
import { transact } from '../journal/transact.js';
import { limits } from '../limits.js';
import { textAt } from '../payload/paths.js';
import { type Call, type Reply, refusal, respond } from './call.js';
import { deliver } from './deliver.js';
import { type Body, withBody } from './intake.js';
import { endpointOf } from './urls.js';

/** Answers a participant: its calls, and the forms that it is to fill in. A proxy may put any path in front. */
export async function receive(context: FlowContext, request: Request): Promise<Response> {
  let profile = beckn;
  try {
    const url = new URL(request.url);
    const segments = url.pathname.split('/').filter(Boolean).map(decoded);
    if (url.searchParams.has('session_id') && segments.slice(-4, -2).includes('forms'))
      return await serveForm(context, request, segments);

    const [domain = '', version = '', party = '', action] = segments.slice(-4);
    const endpoint = endpointOf({ domain, version }, party);
    const { latestSessionId } = await endpointState(context, endpoint);
    if (latestSessionId) profile = await transact(context, latestSessionId, (session) => session.profile);
    if (!action || !profile.parties.some(({ segment }) => segment === party)) {
      const message = "post to <callback_url>/<action>, where callback_url is the session's";
      return Response.json({ error: { code: 'UNKNOWN_ROLE', message } }, { status: 404 });
    }
    const where = { endpoint, party, urlAction: action };
    return respond(profile, await answer(context, request, profile, where));
  } catch (error) {
    if (error instanceof BrokenBody) return respond(profile, refusal(400, 'MALFORMED_CONTEXT', error.message));
    context.onError(error, 'the receiver');
    return respond(profile, refusalFor(ConferError.from(error)));
  }
}

type Where = Pick<Call, 'endpoint' | 'urlAction'> & { party: string };

async function answer(context: FlowContext, request: Request, profile: Profile, where: Where): Promise<Reply> {
  if (request.method !== 'POST')
    return { ...refusal(405, 'METHOD_NOT_ALLOWED', 'actions are posted'), headers: { allow: 'POST' } };
  const reply = await withBody(context, request, limits.payloadBytes, async (body) => {
    const call = callOf(body, request.headers, profile, where);
    return 'status' in call ? call : deliver(context, profile, call);
  });
  return reply ?? refusal(413, 'PAYLOAD_TOO_LARGE', `a payload may be at most ${limits.payloadBytes / 2 ** 20} MiB`);
}

/** The cause stays in the log, since the caller is a stranger. */
function refusalFor(error: ConferError): Reply {
  const message = 'the call could not be recorded; send it again';
  if (error instanceof BudgetFull)
    return { ...refusal(503, 'RECEIVER_BUSY', message), headers: { 'retry-after': '1' } };
  return refusal(500, 'INTERNAL_ERROR', message);
}

function callOf({ bytes, text, shape }: Body, headers: Headers, profile: Profile, where: Where): Call | Reply {
  const malformed = (message: string): Reply => refusal(400, 'MALFORMED_CONTEXT', message);
  const exceeded = exceededLimit(shape, limits.payloadValues);
  if (shape.depth > MAX_NESTING) return malformed(`a payload ${exceeded}`);
  if (exceeded) return refusal(413, 'PAYLOAD_TOO_LARGE', `a payload ${exceeded}`);
  const payload = jsonOr(text, null);
  if (payload === null) return malformed('the body is not JSON');

  const { envelope, parties } = profile;
  const caller = parties.find(({ segment }) => segment !== where.party);
  const ids = [envelope.message_id, envelope.action, envelope.transaction_id];
  const lacking = [...ids, caller?.uri].filter((path) => path && !textAt(payload, path));
  if (lacking.length > 0) return malformed(`the payload needs text at ${lacking.join(', ')}`);
  const [messageId = '', action = '', transactionId = ''] = ids.map((path) => textAt(payload, path));
  if ([messageId, action, transactionId].some((id) => id.length > limits.idLength || id !== id.trim())) {
    return malformed(`${ids.join(', ')} may have at most ${limits.idLength} characters each, and no space around them`);
  }
  return {
    ...where,
    headers,
    body: bytes,
    text,
    payload,
    action,
    messageId,
    transactionId,
    timestamp: textAt(payload, envelope.timestamp)?.slice(0, 100),
    callerId: textAt(payload, caller?.id),
    callerUri: textAt(payload, caller?.uri),
  };
}

function decoded(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}
