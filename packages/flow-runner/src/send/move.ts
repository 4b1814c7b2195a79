import { ackOf, isForm, refusalOf } from '@confer/flow';
import { shorten } from '@confer/host';
import { maskSecrets } from '@confer/masking';
import {
  type AboutFlow,
  ConferError,
  type ProceedInput,
  type ProceedOutput,
  type Profile,
  type Projection,
} from '@confer/protocol';
import { recordProblems } from '../checks/problems.js';
import type { FlowContext } from '../context.js';
import { completeForm } from '../forms/complete.js';
import type { Located } from '../journal/session.js';
import { transact } from '../journal/transact.js';
import { participantUrl } from '../payload/parties.js';
import { noticeCompletion, projectAttempt } from '../projection.js';
import { expectCalls } from '../receiver/expect.js';
import { boundedBody } from '../wire/bodies.js';
import { type Answer, NoAnswer, request } from '../wire/http.js';
import { signatureHeaders } from '../wire/signing.js';
import { type Dispatch, prepare } from './prepare.js';
import { blocked, targetOf } from './target.js';

export interface MoveOptions {
  /** Lets auto-advance settle what to do, on the same state that the move is then made on. */
  choose?(located: Located, projection: Projection): Partial<ProceedInput> | undefined;
  /** Gives up on a send that has left. */
  signal?: AbortSignal;
}

/**
 * The send is journalled before it leaves, so of any number of callers exactly one makes it.
 * The caller sees to it that the receiver is listening for the reply.
 */
export async function move(
  context: FlowContext,
  given: ProceedInput,
  { choose, signal }: MoveOptions = {},
): Promise<{ result: ProceedOutput; run: AboutFlow }> {
  const { session_id } = given;
  const { located, planned } = await transact(context, session_id, async (session) => {
    const located = session.locate(given);
    await expectCalls(context, located);
    const projection = projectAttempt(located);
    const chosen = choose?.(located, projection);
    if (choose && !chosen) return { located, planned: projection.next };
    return {
      located,
      planned: await plan(context, located, projection, { ...given, ...chosen, chained: choose && true }),
    };
  });
  const run = { session_id, flow_id: located.run.flow.id };
  if ('outcome' in planned) {
    return { run, result: { ...planned, ...(located.attempt.transactionId && { seq: located.attempt.seq }) } };
  }

  const { profile } = located.session;
  const answer = await request(urlFor(located, planned.call.action), {
    body: planned.text,
    headers: { 'content-type': 'application/json', ...signatureHeaders(context, profile, planned.text) },
    signal,
  }).catch((error: unknown) => {
    if (error instanceof NoAnswer) return error;
    throw error;
  });
  const about = { transaction_id: located.attempt.transactionId };
  const result = await transact(context, session_id, (session) =>
    settle(context, session.locate(about), planned, answer),
  );
  if (result instanceof ConferError) throw result;
  return { run, result };
}

/** A search goes where the user said, which may be a gateway. */
function urlFor(located: Located, action: string): string {
  const base = action === 'search' ? located.session.view.np.subscriber_url : participantUrl(located);
  return `${new URL(base).href.replace(/(?<!\/)\/+$/, '')}/${encodeURIComponent(action)}`;
}

async function plan(
  context: FlowContext,
  located: Located,
  projection: Projection,
  input: ProceedInput & { chained?: boolean },
): Promise<Dispatch | ProceedOutput> {
  const target = targetOf(located, projection, input);
  if (!('outcome' in target) && !isForm(target.step.type)) return prepare(context, located, projection, target, input);
  if (Object.keys(input.payload_overrides ?? {}).length > 0) {
    return blocked(
      projection,
      'overrides_not_applicable',
      'Nothing is to be sent now, so the overrides were not used.',
    );
  }
  if ('outcome' in target) return target;
  const id = input.inputs?.submission_id;
  if (typeof id !== 'string' || id.trim() === '' || input.dry_run) return projection.next;
  return completeForm(located, target.step, id);
}

/** Records what came of a send. An error is returned and not thrown, so that the record is kept. */
function settle(
  context: FlowContext,
  located: Located,
  dispatch: Dispatch,
  answer: Answer | NoAnswer,
): ProceedOutput | ConferError {
  const { session, attempt } = located;
  const { call, isResend, overrides, validation } = dispatch;
  const { seq, action, payloadId: payload_id } = call;
  const isOpen = attempt.log.some((logged) => logged.seq === seq && logged.entryType === 'API' && logged.sendState);
  if (answer instanceof NoAnswer) {
    const withdrawn = !answer.connected && !isResend;
    if (isOpen) session.addTo(located, 'flow.unanswered', { seq, withdrawn });
    const hint = withdrawn
      ? 'nothing was sent; start the participant, and proceed again'
      : 'it may have arrived; proceeding again sends it under the same message id';
    return new ConferError('upstream_error', `${action}: ${answer.message}`, { hint, cause: answer });
  }

  const body = boundedBody(answer.text);
  const ack = ackOf(session.profile)(body.whole);
  // A participant that has answered the first copy may well refuse the second.
  const hasArrived = () => {
    const { sequence, extra_steps: extras } = projectAttempt(located);
    return [...sequence, ...extras].some((row) => row.seq === seq && row.status === 'COMPLETE');
  };
  if (isOpen && isResend && ack !== 'ACK' && hasArrived())
    session.addTo(located, 'flow.unanswered', { seq, withdrawn: false });
  else if (isOpen) session.addTo(located, 'flow.answered', { seq, response: body.whole, httpStatus: answer.status });

  if (ack === 'ACK' && answer.status >= 300 && context.config.flows.validation !== 'off') {
    const problem = {
      code: 'ACK_WITH_HTTP_ERROR',
      json_path: `$.${session.profile.ack.status}`,
      message: `the answer to ${action} accepts it, under HTTP ${answer.status}`,
    };
    recordProblems(context, located, [problem], { step_key: call.stepKey, action, seq, payload_id });
  }

  const verdict = describeAnswer(session.profile, answer.status, body.whole);
  const summary = `sent ${action}: ${verdict}`;
  session.tell(located, {
    kind: call.chained ? 'CHAIN_SENT' : 'OUTBOUND_SENT',
    summary,
    action,
    ack,
    payload_id,
    overrides,
  });
  noticeCompletion(located);
  const { next } = projectAttempt(located);
  return {
    outcome: 'SENT',
    message: `Sent ${action}: ${verdict}. ${next.message}`,
    step_key: call.stepKey,
    action,
    transaction_id: attempt.transactionId,
    payload_id,
    ack,
    http_status: answer.status,
    ack_body: body.shown,
    overrides,
    validation,
    seq,
    tool: next.tool,
    arguments: next.arguments,
  };
}

function describeAnswer(profile: Profile, httpStatus: number, body: unknown): string {
  const ack = ackOf(profile)(body);
  if (ack === 'UNPARSEABLE') return `HTTP ${httpStatus} with no acknowledgement`;
  const cause = ack === 'NACK' ? refusalOf(profile, body) : '';
  return cause ? `${ack} (${shorten(maskSecrets(cause), 200)})` : ack;
}
