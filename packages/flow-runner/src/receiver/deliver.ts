// Finds the run that a call belongs to: by its transaction id, or else among those that expect its action.
import type { Profile } from '@confer/protocol';
import type { FlowContext } from '../context.js';
import type { Expectation } from '../journal/expectations.js';
import { isSending } from '../journal/senders.js';
import type { Located, Session } from '../journal/session.js';
import { transact, waitForEntry } from '../journal/transact.js';
import { type Binding, bind, bindingsOf } from '../journal/transactions.js';
import { advanceLater } from '../send/advance.js';
import { challengeFor } from '../wire/signing.js';
import { type Call, type Reply, refusal } from './call.js';
import { bindingAt, isFree, rankedCandidates } from './matching.js';
import { admit } from './record.js';
import { tellListeners, turnAway } from './refusals.js';

const SUBMISSION_WAIT_MS = 5000;

export async function deliver(context: FlowContext, profile: Profile, call: Call): Promise<Reply> {
  const unsigned = signatureRefusal(context, profile, call);
  // The run that was picked may be taken by another call before this one is recorded.
  for (;;) {
    const bindings = await bindingsOf(context, call.transactionId);
    const known = await bindingAt(context, call.endpoint, bindings);
    if (known) return toBound(context, known, call, unsigned);

    const expecting = unsigned ? [] : await rankedCandidates(context, call);
    const free = expecting.find(({ isFree }) => isFree);
    if (free) {
      const reply = await toUnbound(context, free, call, bindings.length);
      if (reply) return reply;
      continue;
    }
    const elsewhere = bindings.at(-1);
    if (elsewhere) {
      const reply = unsigned ?? refusal(412, 'WRONG_ENDPOINT', 'this transaction is on another callback URL');
      return transact(context, elsewhere.sessionId, (session) =>
        turnAway(context, session, call, reply, session.bound(elsewhere)),
      );
    }
    const [taken] = expecting;
    if (!taken) {
      const message = `no run has this transaction, or is waiting for ${call.action}`;
      return tellListeners(context, call, unsigned ?? refusal(412, 'NO_EXPECTATION', message));
    }
    const reply = await transact(context, taken.sessionId, (session) =>
      session.isExpired ? undefined : mismatch(context, session.locate({ flow_id: taken.flowId }), call),
    );
    return reply ?? tellListeners(context, call, expired());
  }
}

async function toBound(context: FlowContext, binding: Binding, call: Call, unsigned?: Reply): Promise<Reply> {
  const { sessionId, flowId } = binding;
  await waitForSubmission(context, binding);
  const reply = await transact(context, sessionId, (session) => {
    const located = session.bound(binding);
    if (session.isExpired) return turnAway(context, session, call, expired(), located);
    const forged = unsigned ?? signatureRefusal(context, session.profile, call, session);
    if (forged) return turnAway(context, session, call, forged, located);
    if (located.attempt.abandoned) {
      const late = refusal(200, 'TRANSACTION_ABANDONED', 'this transaction was abandoned when the flow was restarted');
      return turnAway(context, session, call, late, located);
    }
    return located.attempt.transactionId === call.transactionId
      ? admit(context, located, call)
      : mismatch(context, located, call);
  });
  if (!reply.error) advanceLater(context, { session_id: sessionId, flow_id: flowId });
  return reply;
}

/** A seller often calls back the moment its form is submitted, and that call can overtake its answer to the form. */
async function waitForSubmission(context: FlowContext, binding: Binding): Promise<void> {
  const deadline = performance.now() + SUBMISSION_WAIT_MS;
  for (;;) {
    const { isSubmitting, head } = await transact(context, binding.sessionId, (session, head) => {
      return { isSubmitting: isSending(session.bound(binding).attempt.submitter, session.at), head };
    });
    const left = deadline - performance.now();
    if (!isSubmitting || left <= 0) return;
    await waitForEntry(context, binding.sessionId, head, left);
  }
}

async function toUnbound(
  context: FlowContext,
  { sessionId, flowId = '' }: Expectation,
  call: Call,
  slot: number,
): Promise<Reply | undefined> {
  const reply = await transact(context, sessionId, async (session) => {
    const located = session.locate({ flow_id: flowId });
    if (!isFree(located) || (await bindingsOf(context, call.transactionId)).length !== slot) return undefined;
    const forged = signatureRefusal(context, session.profile, call, session);
    if (forged) return turnAway(context, session, call, forged, located);
    bind(located, call.transactionId, slot);
    return admit(context, located, call);
  });
  if (reply && !reply.error) advanceLater(context, { session_id: sessionId, flow_id: flowId });
  return reply;
}

function mismatch(context: FlowContext, located: Located, call: Call): Promise<Reply> {
  const reply = refusal(
    200,
    'TRANSACTION_MISMATCH',
    `the run that waits for ${call.action} has another transaction id`,
  );
  return turnAway(context, located.session, call, reply, located);
}

function signatureRefusal(context: FlowContext, profile: Profile, call: Call, session?: Session): Reply | undefined {
  if (session?.opened.isDemo) return undefined;
  // Any seller may reply to a published flow's search.
  const isOpenToAll = session?.opened.isPublished && call.action === 'on_search';
  const registered = isOpenToAll ? undefined : session?.view.np.subscriber_id;
  const challenge = challengeFor(context, profile, call, [call.callerId, registered]);
  return challenge && { ...refusal(401, 'INVALID_SIGNATURE', challenge.message), headers: challenge.headers };
}

function expired(): Reply {
  return refusal(412, 'SESSION_EXPIRED', 'the session that expected this call has ended');
}
