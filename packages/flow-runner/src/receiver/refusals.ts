// Records the calls that Confer refuses, so that a run can say why it got no further.
import { shorten } from '@confer/host';
import type { FlowContext } from '../context.js';
import type { EntryData } from '../journal/entries.js';
import { endpointState } from '../journal/expectations.js';
import { storePayload } from '../journal/payloads.js';
import type { Located, Session } from '../journal/session.js';
import { transact } from '../journal/transact.js';
import { bindingsOf } from '../journal/transactions.js';
import { limits } from '../limits.js';
import { type Arrival, acknowledgement, type Reply } from './call.js';
import { bindingAt, Nearness, nearnessOf } from './matching.js';

const MAX_STRAY_CHARACTERS = 32_000;
const MAX_QUOTED_CHARACTERS = 2000;
const MAX_SESSIONS_TOLD = 10;

/** Tells the attempt that the call names or, where it names none, the sessions that are listening. */
export async function turnAwayAnywhere(context: FlowContext, call: Arrival, reply: Reply): Promise<Reply> {
  const bindings = call.transactionId ? await bindingsOf(context, call.transactionId) : [];
  const binding = (await bindingAt(context, call.endpoint, bindings)) ?? bindings.at(-1);
  if (!binding) return tellListeners(context, call, reply);
  return transact(context, binding.sessionId, (session) =>
    turnAway(context, session, call, reply, session.bound(binding)),
  );
}

export async function tellListeners(context: FlowContext, call: Arrival, reply: Reply): Promise<Reply> {
  const { live } = await endpointState(context, call.endpoint);
  const open: string[] = [];
  for (const id of [...new Set([...live.values()].map(({ sessionId }) => sessionId))].toReversed()) {
    if (open.length === MAX_SESSIONS_TOLD) break;
    if (await transact(context, id, (session) => !session.isExpired)) open.push(id);
  }
  for (const id of open) {
    await transact(context, id, (session) => {
      // The body may be meant for another session, so only one that it is likely for may read it.
      const mayRead = open.length === 1 || nearnessOf(session, call) >= Nearness.sameHost;
      return turnAway(context, session, mayRead ? call : { ...call, text: '', transactionId: '' }, reply);
    });
  }
  return reply;
}

/** Tells a session of a refused call that stays out of every log. `located` is the attempt that it was meant for. */
export async function turnAway(
  context: FlowContext,
  session: Session,
  call: Arrival,
  reply: Reply,
  located?: Located,
): Promise<Reply> {
  if (!reply.error || session.refusals >= limits.refusalsPerSession) return reply;
  const { code, message } = reply.error;
  const answer = acknowledgement(session.opened, reply);
  const payloadId = call.text
    ? await storeArrival(context, session, { ...call, text: shorten(call.text, MAX_STRAY_CHARACTERS) }, answer)
    : undefined;
  const summary = `refused ${call.action}: ${message}`;
  const event = { summary, action: call.action, ack: 'NACK' as const, nack_code: code, payload_id: payloadId };
  const row = refusalRow(session, call, reply, payloadId);
  if (!located) {
    session.add('flow.event', { kind: 'POSSIBLY_RELATED', ...event });
    session.add('flow.stray', row);
    return reply;
  }
  session.tell(located, { kind: 'ATTENTION', ...event });
  session.addTo(located, 'flow.refused', { ...row, fails_run: isPartOf(located, call) });
  if (!session.isExpired) {
    session.addTo(located, 'flow.attention', { kind: code, message: `${summary}; its payload is ${payloadId}` });
  }
  return { ...reply, body: answer };
}

/** Anyone can call the receiver, so only a call that knows one of a live attempt's ids can fail it. */
function isPartOf({ session, attempt }: Located, { transactionId, messageId }: Arrival): boolean {
  if (session.isExpired || attempt.abandoned) return false;
  if (transactionId === attempt.transactionId) return true;
  return attempt.log.some((logged) => logged.entryType === 'API' && logged.messageId === messageId);
}

export function refusalRow(session: Session, call: Arrival, reply: Reply, payloadId?: string): EntryData['flow.stray'] {
  return {
    code: reply.error?.code ?? '',
    message: reply.error?.message ?? '',
    action: call.action,
    http_status: reply.status,
    answer: acknowledgement(session.opened, reply),
    fails_run: false,
    transaction_id: call.transactionId || undefined,
    payload_id: payloadId,
    payload: shorten(call.text, MAX_QUOTED_CHARACTERS) || undefined,
  };
}

export function storeArrival(
  context: FlowContext,
  { view, at }: Session,
  call: Arrival,
  answer?: unknown,
): Promise<string> {
  const { action, messageId, timestamp = at, text } = call;
  const sessionId = view.session_id;
  return storePayload(context, { sessionId, action, direction: 'inbound', messageId, timestamp, text, answer });
}
