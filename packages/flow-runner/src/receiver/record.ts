import { createHash } from 'node:crypto';
import { shorten } from '@confer/host';
import { checkCall, type Due } from '../checks/inbound.js';
import { failsRun, isParticipantsFault, type Problem, recordProblems } from '../checks/problems.js';
import type { FlowContext } from '../context.js';
import type { LoggedCall } from '../journal/entries.js';
import type { Located } from '../journal/session.js';
import { limits } from '../limits.js';
import { acceptedCalls, factsOf } from '../payload/parties.js';
import { saveFrom } from '../payload/saved.js';
import { noticeCompletion, projectAttempt, stepOf } from '../projection.js';
import { acknowledgement, type Call, type Reply, refusal } from './call.js';
import { refusalRow, storeArrival, turnAway } from './refusals.js';

const ACCEPTED: Reply = { status: 200 };
const CANDIDATE = 'candidate';

/** Judges a call to a live attempt, and logs it with its answer. */
export async function admit(context: FlowContext, located: Located, call: Call): Promise<Reply> {
  const { session, attempt } = located;
  const { action } = call;
  if (attempt.log.length >= limits.exchangesPerAttempt) {
    const message = `a transaction holds at most ${limits.exchangesPerAttempt} exchanges`;
    return turnAway(context, session, call, refusal(429, 'TOO_MANY_EXCHANGES', message), located);
  }
  const candidate = candidateOf(located, call);
  const place = placeOf(located, call, candidate);
  const due = 'step' in place ? place : undefined;
  const problems = due ? await checkCall(context, located, call, due) : [];
  const reply = 'step' in place ? replyAfter(context, problems) : place;
  const { error } = reply;
  if (error && session.refusals >= limits.refusalsPerSession) return reply;

  const payloadId = await storeArrival(context, session, call);
  // A further reply to a search may be another seller's, so the run takes nothing from it.
  const isTaken = due && !due.isFurtherReply && !error;
  const { saved, problems: ofSaves = [] } = isTaken ? await saveFrom(context, located, due.step, call.payload) : {};
  const facts = isTaken ? factsOf(call.payload, session.profile) : undefined;
  const response = acknowledgement(session.opened, reply);
  session.addTo(located, 'flow.exchange', {
    exchange: { ...candidate, payloadId, response, saved, facts, httpStatus: reply.status },
  });
  const about = { step_key: due?.step.key, action, seq: candidate.seq, payload_id: payloadId };
  recordProblems(context, located, [...problems, ...ofSaves], about);
  if (error) {
    const isRepeat =
      !due && !projectAttempt(located).missed_steps.some(({ payload_ids: ids }) => ids.includes(payloadId));
    session.addTo(located, 'flow.refused', { ...refusalRow(session, call, reply, payloadId), fails_run: !isRepeat });
  }
  session.tell(located, {
    kind: error ? 'INBOUND_NACK' : 'INBOUND_ACK',
    summary: error ? `refused ${action}: ${error.message}` : `accepted ${action}${reservationAbout(problems)}`,
    action,
    ack: error ? 'NACK' : 'ACK',
    nack_code: error?.code,
    payload_id: payloadId,
  });
  if (!error) noticeCompletion(located);
  return { ...reply, body: response };
}

/** The call as it would be logged if it were accepted. */
function candidateOf(located: Located, call: Call): LoggedCall {
  const { session, attempt } = located;
  const digest = createHash('sha256').update(call.body).digest('base64url');
  const isRepeat = acceptedCalls(attempt).some((logged) => logged.digest === digest);
  return {
    entryType: 'API',
    action: call.action,
    messageId: call.messageId,
    payloadId: CANDIDATE,
    direction: 'inbound',
    timestamp: call.timestamp ?? session.at,
    seq: attempt.seq + 1,
    response: acknowledgement(session.opened, ACCEPTED),
    digest,
    // Like a repeat, another seller's catalog joins the first one's row, and completes no later step.
    duplicate: isRepeat || isFromAnotherSeller(located, call) || undefined,
  };
}

function isFromAnotherSeller(located: Located, call: Call): boolean {
  const first = firstCatalog(located, call);
  return first !== undefined && first.facts?.ids.BPP !== call.callerId;
}

/** The reply that a published flow's search has had already, where the call is a further one. */
function firstCatalog({ run, attempt }: Located, { action, messageId }: Call): LoggedCall | undefined {
  if (!run.flow.published || action !== 'on_search') return undefined;
  const thread = acceptedCalls(attempt).filter((logged) => logged.messageId === messageId);
  const isAsked = thread.some((logged) => logged.action === 'search' && logged.direction === 'outbound');
  return isAsked ? thread.find((logged) => logged.action === action) : undefined;
}

/** The projection is the judge: a call is due if accepting it would complete something. */
function placeOf(located: Located, call: Call, candidate: LoggedCall): Due | Reply {
  if (call.urlAction !== call.action) {
    return refusal(200, 'ACTION_MISMATCH', `${call.action} was posted to the URL of ${shorten(call.urlAction, 100)}`);
  }
  const { sequence, extra_steps: extras, missed_steps: missed } = projectAttempt(located, candidate);
  const step = stepOf(located, [...sequence, ...extras].find(({ seq }) => seq === candidate.seq)?.key);
  if (step) return { step, isFurtherReply: false };
  const hasCandidate = ({ payload_ids: ids }: { payload_ids: string[] }): boolean => ids.includes(CANDIDATE);
  const joined = firstCatalog(located, call) && stepOf(located, sequence.find(hasCandidate)?.key);
  if (joined) return { step: joined, isFurtherReply: true };
  const cause = missed.find(hasCandidate)?.reason;
  return refusal(200, 'OUT_OF_SEQUENCE', cause ?? `${call.action} with this message id was already accepted`);
}

/** A call is never refused for a fault of the definition. */
function replyAfter(context: FlowContext, problems: readonly Problem[]): Reply {
  const cause = problems.find((problem) => isParticipantsFault(problem) && failsRun(context, problem));
  return cause ? { ...refusal(200, 'VALIDATION_ERROR', describe(cause)), cause } : ACCEPTED;
}

/** Names what only the setting has let through. */
function reservationAbout(problems: readonly Problem[]): string {
  const excused = problems.find(isParticipantsFault);
  return excused ? `, though it fails a check at ${describe(excused)}` : '';
}

function describe({ json_path: path, message }: Problem): string {
  return `${path}: ${shorten(message, 500)}`;
}
