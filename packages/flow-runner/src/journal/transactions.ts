// Finds the attempts that have a transaction id. There are two when both sides of it are played on one store.
import type { FlowContext } from '../context.js';
import type { EntryData } from './entries.js';
import type { Located } from './session.js';

const keyOf = (transactionId: string, slot: number): string =>
  `flow-transaction/${slot}/${JSON.stringify(transactionId)}`;

export type Binding = EntryData['flow.bound'] & { sessionId: string };

export async function bindingsOf({ shared }: FlowContext, transactionId: string): Promise<Binding[]> {
  const bindings: Binding[] = [];
  for (;;) {
    const record = await shared.journal.withKey(keyOf(transactionId, bindings.length));
    if (!record) return bindings;
    bindings.push({ ...(record.data as EntryData['flow.bound']), sessionId: record.stream.replace('flow/', '') });
  }
}

/** `slot` is the number of bindings that the id has so far. */
export function bind(located: Located, transactionId: string, slot: number): void {
  const { session } = located;
  session.addTo(located, 'flow.bound', { transactionId }, keyOf(transactionId, slot));
  session.tell(located, { kind: 'TRANSACTION_BOUND', summary: `the transaction is ${transactionId}` });
}
