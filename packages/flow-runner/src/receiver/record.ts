import { createHash } from 'node:crypto';
import { shorten } from '@confer/host';
import type { Step } from '@confer/protocol';
import type { FlowContext } from '../context.js';
import type { LoggedCall } from '../journal/entries.js';
import type { Located } from '../journal/session.js';
import { limits } from '../limits.js';
import { savedFrom } from '../payload/build.js';
import { firstFinding, verdictOn } from '../payload/validation.js';
import { noticeCompletion, standingOf, stepOf } from '../standing.js';
import { acknowledgement, type Call, type Reply, refusal } from './call.js';
import { refusalRow, storeArrival, turnAway } from './refusals.js';

const ACCEPTED: Reply = { status: 200 };
const CANDIDATE = 'candidate';

/** Judges a call to a live attempt, and logs it with its answer. */
export async function admit(context: FlowContext, located: Located, call: Call): Promise<Reply> {
  const { session, attempt } = located;
  const { action, messageId } = call;
  if (attempt.log.length >= limits.exchangesPerAttempt) {
    const message = `a transaction holds at most ${limits.exchangesPerAttempt} exchanges`;
    return turnAway(context, session, call, refusal(429, 'TOO_MANY_EXCHANGES', message), located);
  }
  const digest = createHash('sha256').update(call.body).digest('base64url');
  const exchange: LoggedCall = {
    entryType: 'API',
    action,
    messageId,
    payloadId: CANDIDATE,
    direction: 'inbound',
    timestamp: call.timestamp ?? session.at,
    seq: attempt.seq + 1,
    response: acknowledgement(session.profile, ACCEPTED),
    digest,
    duplicate:
      attempt.log.some((logged) => logged.entryType === 'API' && logged.digest === digest && !logged.isRefused) ||
      undefined,
  };
  const { reply, step, note = '' } = judge(context, located, call, exchange);
  if (reply.error && session.refusals >= limits.refusalsPerSession) return reply;

  const payloadId = await storeArrival(context, session, call);
  const saved = step && savedFrom(call.payload, step, session.profile);
  const response = acknowledgement(session.profile, reply);
  session.addTo(located, 'flow.exchange', {
    exchange: { ...exchange, payloadId, response, saved, httpStatus: reply.status },
  });
  const { error } = reply;
  if (error) {
    const isRepeat = !standingOf(located).missed_steps.some(({ payload_ids: ids }) => ids.includes(payloadId));
    session.addTo(located, 'flow.refused', { ...refusalRow(session, call, reply, payloadId), fails_run: !isRepeat });
  }
  session.tell(located, {
    kind: error ? 'INBOUND_NACK' : 'INBOUND_ACK',
    summary: error ? `refused ${action}: ${error.message}` : `accepted ${action}${note}`,
    action,
    ack: error ? 'NACK' : 'ACK',
    nack_code: error?.code,
    payload_id: payloadId,
  });
  if (!error) noticeCompletion(located);
  return reply;
}

/** The projection is the judge: a call is pending if accepting it would complete something. */
function judge(
  context: FlowContext,
  located: Located,
  call: Call,
  exchange: LoggedCall,
): { reply: Reply; step?: Step; note?: string } {
  if (call.urlAction !== call.action) {
    return {
      reply: refusal(200, 'ACTION_MISMATCH', `${call.action} was posted to the URL of ${shorten(call.urlAction, 100)}`),
    };
  }
  const { sequence, extra_steps: extras, missed_steps: findings } = standingOf(located, exchange);
  const step = stepOf(located, [...sequence, ...extras].find(({ seq }) => seq === exchange.seq)?.key);
  if (!step) {
    const cause = findings.find(({ payload_ids: ids }) => ids.includes(CANDIDATE))?.reason;
    return {
      reply: refusal(200, 'OUT_OF_SEQUENCE', cause ?? `${call.action} with this message id was already accepted`),
    };
  }
  const mode = context.config.flows.validation;
  const verdict = verdictOn(call.payload, step.schema, mode);
  if (verdict.status !== 'invalid') return { reply: ACCEPTED, step };
  if (mode === 'enforce') return { reply: refusal(200, 'VALIDATION_ERROR', firstFinding(verdict)) };
  return { reply: ACCEPTED, step, note: `, though it fails its schema at ${firstFinding(verdict)}` };
}
