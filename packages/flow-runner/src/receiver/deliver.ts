// Finds the run that a call belongs to: by its transaction id, or else among those that expect its action.
import type { Profile } from '@confer/protocol';
import type { FlowContext } from '../context.js';
import { type Expectation, endpointState } from '../journal/expectations.js';
import type { Located, Session } from '../journal/session.js';
import { transact } from '../journal/transact.js';
import { type Binding, bind, bindingsOf } from '../journal/transactions.js';
import { advanceLater } from '../send/advance.js';
import { standingOf } from '../standing.js';
import { challengeFor } from '../wire/signing.js';
import { type Call, type Reply, refusal } from './call.js';
import { admit, turnAway } from './record.js';
import { sessionEndpoint } from './urls.js';

const MAX_SESSIONS_TOLD = 10;

export async function deliver(context: FlowContext, profile: Profile, call: Call): Promise<Reply> {
  const unsigned = signatureRefusal(context, profile, call);
  // The run that was picked may be taken by another call before this one is recorded.
  for (;;) {
    const bindings = await bindingsOf(context, call.transactionId);
    const here: Binding[] = [];
    for (const binding of bindings) {
      if ((await transact(context, binding.sessionId, sessionEndpoint)) === call.endpoint) here.push(binding);
    }
    const known = here.at(-1);
    if (known) return toBound(context, known, call, unsigned);

    const expecting = unsigned ? [] : await rankedExpectations(context, call);
    const free = expecting.find(({ isFree }) => isFree);
    if (free) {
      const reply = await toUnbound(context, free, call, bindings.length);
      if (reply) return reply;
      continue;
    }
    const elsewhere = bindings.at(-1);
    if (elsewhere) {
      const reply = unsigned ?? refusal(412, 'WRONG_ENDPOINT', 'this transaction is on another callback URL');
      return transact(context, elsewhere.sessionId, (session) => turnAway(context, session, call, reply));
    }
    const [taken] = expecting;
    if (!taken) return unclaimed(context, call, unsigned);
    return transact(context, taken.sessionId, (session) => {
      if (session.isExpired) return expired();
      return mismatch(context, session.locate({ flow_id: taken.flowId }), call);
    });
  }
}

async function toBound(
  context: FlowContext,
  { sessionId, flowId, attempt }: Binding,
  call: Call,
  unsigned?: Reply,
): Promise<Reply> {
  const reply = await transact(context, sessionId, (session) => {
    if (session.isExpired) return expired();
    const current = session.locate({ flow_id: flowId });
    const located = { ...current, attempt: current.run.attempts[attempt - 1] ?? current.attempt };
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

/** Those registered with the caller's URL first, then with its host, then the oldest. */
async function rankedExpectations(context: FlowContext, call: Call): Promise<(Expectation & { isFree: boolean })[]> {
  const ranked = [];
  for (const expectation of [...(await endpointState(context, call.endpoint)).live.values()]) {
    const standing = await transact(context, expectation.sessionId, (session) => {
      const located = session.find({ flow_id: expectation.flowId });
      if (!located || standingOf(located).sequence.find(({ status }) => status === 'LISTENING')?.action !== call.action)
        return undefined;
      const nearness = session.isExpired ? -1 : nearnessOf(session, call);
      return { isFree: isFree(located), nearness, isFresh: !located.attempt.transactionId };
    });
    if (standing) ranked.push({ ...expectation, ...standing });
  }
  ranked.sort((a, b) => b.nearness - a.nearness || Number(b.isFresh) - Number(a.isFresh));
  // A participant that one run knows by its URL does not open another participant's run.
  return ranked[0]?.nearness === 2 ? ranked.filter(({ nearness }) => nearness === 2) : ranked;
}

/** A call that was refused does not tie a run to its transaction for good. */
function isFree({ session, attempt }: Located): boolean {
  return !session.isExpired && attempt.log.every((logged) => logged.isRefused || logged.entryType === 'FORM');
}

function nearnessOf({ view }: Session, { callerUri = '' }: Call): number {
  if (callerUri.replace(/\/$/, '') === view.np.subscriber_url) return 2;
  return Number(URL.canParse(callerUri) && new URL(callerUri).host === new URL(view.np.subscriber_url).host);
}

async function unclaimed(context: FlowContext, call: Call, unsigned: Reply | undefined): Promise<Reply> {
  const reply =
    unsigned ?? refusal(412, 'NO_EXPECTATION', `no run has this transaction, or is waiting for ${call.action}`);
  const { live } = await endpointState(context, call.endpoint);
  const ids = [...new Set([...live.values()].map(({ sessionId }) => sessionId))].slice(-MAX_SESSIONS_TOLD);
  for (const id of ids) {
    await transact(context, id, async (session) => {
      // The body may be meant for another session, so only one that it is likely for may read it.
      const mayRead = ids.length === 1 || nearnessOf(session, call) > 0;
      if (!session.isExpired) await turnAway(context, session, mayRead ? call : { ...call, text: '' }, reply);
    });
  }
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
  const challenge = challengeFor(context, profile, call, [call.callerId, session?.view.np.subscriber_id]);
  return challenge && { ...refusal(401, 'INVALID_SIGNATURE', challenge.message), headers: challenge.headers };
}

function expired(): Reply {
  return refusal(412, 'SESSION_EXPIRED', 'the session that expected this call has ended');
}
