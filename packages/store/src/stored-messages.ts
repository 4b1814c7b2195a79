import type { Shelf, StoredMessage } from './contract.js';

/** A conversation's messages from `from` up to `to`, of which only one page is in memory at a time. */
export async function* storedMessages(
  shelf: Pick<Shelf<unknown, unknown>, 'messages'>,
  key: string,
  from: number,
  to: number,
): AsyncGenerator<StoredMessage> {
  for (let next = from; next < to; ) {
    const page = await shelf.messages(key, next, to);
    if (page.length === 0) return;
    yield* page;
    next += page.length;
  }
}
