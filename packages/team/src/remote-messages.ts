import { ConferError, readOutputSchema } from '@confer/protocol';
import type { StoredMessage } from '@confer/store';
import type { Client } from './client.js';

const MESSAGES_PER_PAGE = 500;
/** Enough for the longest message that can be pushed. */
const TOKENS_PER_PAGE = 2_500_000;

/** Reads a session from a server, page by page. A read does not give the paths that its tools touched. */
export async function* remoteMessages(
  client: Client,
  session: string,
  from: number,
  total: number,
): AsyncGenerator<StoredMessage> {
  for (let start = from; start < total; ) {
    const end = Math.min(total, start + MESSAGES_PER_PAGE);
    const page = await client.call(
      'readSession',
      { session, start, end, maxTokens: TOKENS_PER_PAGE },
      readOutputSchema,
    );
    if (page.messages.length === 0) {
      throw new ConferError('conflict', 'the session changed while it was read', { hint: 'try again' });
    }
    yield* page.messages.map((message) => ({ ...message, paths: [] }));
    start += page.messages.length;
  }
}
