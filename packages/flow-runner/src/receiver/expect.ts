import type { FlowContext } from '../context.js';
import { arm } from '../journal/expectations.js';
import type { Located } from '../journal/session.js';
import { sessionEndpoint } from './urls.js';

/** Says that a run wants the calls to its endpoint. True when its expectation had lapsed. */
export async function expectCalls(context: FlowContext, { session, run, attempt }: Located): Promise<boolean> {
  if (session.isExpired || attempt.abandoned) return false;
  return arm(context, sessionEndpoint(session), { sessionId: session.view.session_id, flowId: run.flow.id });
}
