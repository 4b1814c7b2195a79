// Which runs a call may be meant for.
import type { FlowContext } from '../context.js';
import { type Expectation, endpointState } from '../journal/expectations.js';
import type { Located, Session } from '../journal/session.js';
import { transact } from '../journal/transact.js';
import type { Binding } from '../journal/transactions.js';
import { projectAttempt } from '../projection.js';
import type { Arrival } from './call.js';
import { sessionEndpoint } from './urls.js';

/** How well a caller fits the participant that a session was opened for. */
export const Nearness = { sameUrl: 2, sameHost: 1, stranger: 0, expired: -1 };

export interface Candidate extends Expectation {
  isFree: boolean;
  /** It has no transaction yet. */
  isFresh: boolean;
  nearness: number;
}

/** The latest of a transaction's bindings that takes its calls at this endpoint. */
export async function bindingAt(
  context: FlowContext,
  endpoint: string,
  bindings: readonly Binding[],
): Promise<Binding | undefined> {
  for (const binding of bindings.toReversed()) {
    if ((await transact(context, binding.sessionId, sessionEndpoint)) === endpoint) return binding;
  }
  return undefined;
}

/** The runs that wait for the call's action: those registered with the caller's URL, then with its host, then the oldest. */
export async function rankedCandidates(context: FlowContext, call: Arrival): Promise<Candidate[]> {
  const { live } = await endpointState(context, call.endpoint);
  const ranked: Candidate[] = [];
  for (const expectation of [...live.values()]) {
    const candidate = await transact(context, expectation.sessionId, (session) =>
      candidateOf(session, expectation, call),
    );
    if (candidate) ranked.push(candidate);
  }
  ranked.sort((a, b) => b.nearness - a.nearness || Number(b.isFresh) - Number(a.isFresh));
  // A participant that one run knows by its URL does not open another participant's run.
  const knowing = ranked.filter(({ nearness }) => nearness === Nearness.sameUrl);
  return knowing.length > 0 ? knowing : ranked;
}

function candidateOf(session: Session, expectation: Expectation, call: Arrival): Candidate | undefined {
  const located = session.find({ flow_id: expectation.flowId });
  if (!located) return undefined;
  const awaited = projectAttempt(located).sequence.find(({ status }) => status === 'LISTENING');
  if (awaited?.action !== call.action) return undefined;
  const nearness = session.isExpired ? Nearness.expired : nearnessOf(session, call);
  return { ...expectation, isFree: isFree(located), isFresh: !located.attempt.transactionId, nearness };
}

export function nearnessOf({ view }: Session, { callerUri = '' }: Arrival): number {
  const registered = view.np.subscriber_url;
  if (callerUri.replace(/\/$/, '') === registered) return Nearness.sameUrl;
  const isSameHost = URL.canParse(callerUri) && new URL(callerUri).host === new URL(registered).host;
  return isSameHost ? Nearness.sameHost : Nearness.stranger;
}

/** Whether a run can take a new transaction. A call that was refused does not tie it to one for good. */
export function isFree({ session, attempt }: Located): boolean {
  return !session.isExpired && attempt.log.every((logged) => logged.isRefused || logged.entryType === 'FORM');
}
