import type { ProceedInput, ProceedOutput } from '@confer/protocol';
import type { FlowContext } from './context.js';
import { transact, withEvents } from './journal/transact.js';
import { listenFor } from './receiver/listeners.js';
import { advanceLater } from './send/advance.js';
import { move } from './send/move.js';

/** Makes at most one move: the one that is due, or a side-channel step. */
export async function proceedFlow(context: FlowContext, input: ProceedInput): Promise<ProceedOutput> {
  await transact(context, input.session_id, (session) => listenFor(context, session.locate(input)));
  const { result, run } = await move(context, input);
  const output = await withEvents(context, input.session_id, result);
  if (result.outcome === 'SENT' && (result.ack ?? 'ACK') === 'ACK') advanceLater(context, run);
  return output;
}
