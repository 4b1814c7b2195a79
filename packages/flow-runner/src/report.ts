// The parts of a status that the projection does not know: why a run ended, its other attempts, and its calls in order.
import { ackOf } from '@confer/flow';
import type { FlowEnding, FlowExchangeRow, FlowStatus, Projection } from '@confer/protocol';
import { isSending } from './journal/senders.js';
import type { Located } from './journal/session.js';
import { projectAttempt } from './projection.js';
import { boundedBody } from './wire/bodies.js';

const MAX_EARLIER_ATTEMPTS = 20;

export function statusOf(located: Located): FlowStatus {
  const { transactionId, number, abandoned, attention, findings, warnings, refusals } = located.attempt;
  const projection = projectAttempt(located);
  const ended = endingOf(located, projection);
  return {
    transaction_id: transactionId ?? null,
    attempt: number,
    ...projection,
    ...(ended && projection.flow_status !== 'COMPLETE' && { flow_status: 'BLOCKED' }),
    ...(ended && { ended }),
    findings: [...findings],
    warnings: [...warnings],
    refusals: [...refusals],
    earlier_attempts: earlierAttempts(located),
    ...(abandoned && { abandoned }),
    ...(attention && { attention }),
  };
}

/** A process that is killed, and a session that runs out, record nothing. */
function endingOf({ session, attempt }: Located, { flow_status: status }: Projection): FlowEnding | undefined {
  if (attempt.ended) return attempt.ended;
  if (status === 'COMPLETE' || attempt.abandoned || !session.opened.tellsEnding) return undefined;
  if (attempt.driver && !isSending(attempt.driver, session.at)) {
    return { at: attempt.updatedAt, reason: 'killed', message: 'the command that ran it was killed' };
  }
  if (!session.isExpired) return undefined;
  return { at: session.view.expires_at, reason: 'session_expired', message: 'its session ended before it did' };
}

function earlierAttempts({ session, run, attempt: shown }: Located): FlowStatus['earlier_attempts'] {
  const earlier = run.attempts.slice(0, shown.number - 1).slice(-MAX_EARLIER_ATTEMPTS);
  return earlier.flatMap((attempt) => {
    if (!attempt.abandoned) return [];
    const { sequence, missed_steps } = projectAttempt({ session, run, attempt });
    return {
      attempt: attempt.number,
      transaction_id: attempt.transactionId ?? null,
      abandoned: attempt.abandoned,
      steps_done: sequence.filter(({ status }) => status === 'COMPLETE').length,
      findings: countFindings({ ...attempt, missed_steps }),
    };
  });
}

/** A call that is at fault in several ways counts once. */
export function countFindings(status: Pick<FlowStatus, 'missed_steps' | 'findings' | 'refusals'>): number {
  const missed = new Set(status.missed_steps.flatMap(({ payload_ids: ids }) => ids));
  const faults = [...status.findings, ...status.refusals.filter((refusal) => refusal.fails_run)];
  const others = faults.filter(({ payload_id: id = '' }) => !missed.has(id));
  return status.missed_steps.length + new Set(others.map((fault) => fault.payload_id ?? fault)).size;
}

export function exchangesOf({ run, attempt }: Located, projection: Projection): FlowExchangeRow[] {
  const stepKeys = new Map<string, string | undefined>();
  for (const missed of projection.missed_steps) for (const id of missed.payload_ids) stepKeys.set(id, missed.step_key);
  for (const row of [...projection.sequence, ...projection.extra_steps]) {
    for (const id of row.payload_ids) stepKeys.set(id, row.key);
  }
  const hosted = new Set(projection.sequence.filter(({ actor }) => actor === 'mock').map(({ key }) => key));
  const requests = new Map<string, { direction: string; payloadId: string }>();

  return attempt.log.map((logged) => {
    const { seq, at } = logged;
    if (logged.entryType === 'FORM') {
      const { formType: action, formId: step_key, submissionId } = logged;
      const direction = hosted.has(step_key) ? 'inbound' : 'outbound';
      return { seq, at, action, direction, step_key, submission_id: submissionId ?? undefined };
    }
    const { action, messageId, payloadId, response } = logged;
    const direction = logged.direction ?? 'inbound';
    const request = requests.get(messageId);
    const isReply = request !== undefined && request.direction !== direction;
    if (!isReply && !logged.isRefused) requests.set(messageId, { direction, payloadId });
    const isAnswered = !logged.sendState;
    return {
      seq,
      at,
      action,
      direction,
      step_key: stepKeys.get(payloadId),
      message_id: messageId,
      payload_id: payloadId,
      request_payload_id: isReply ? request.payloadId : undefined,
      ack: isAnswered ? ackOf(run.flow.profile)(response) : undefined,
      http_status: logged.httpStatus,
      answer: isAnswered ? boundedBody(JSON.stringify(response ?? null)).shown : undefined,
    };
  });
}
