import {
  ConferError,
  candidatesSchema,
  familySchema,
  listOutputSchema,
  readOutputSchema,
  searchOutputSchema,
} from '@confer/protocol';
import type { Page } from '@confer/protocol/internal';
import { type Context, type Elsewhere, exactReference, pushedSource } from '@confer/sessions';
import { Client } from './client.js';
import { selfOf } from './sharing.js';

const ROWS_PER_PAGE = 1000;
const MESSAGES_PER_PAGE = 500;
/** Enough for the longest message that can be pushed. */
const TOKENS_PER_PAGE = 2_500_000;

/** The server in `CONFER_URL` or, without one, the sessions that were pushed to this store. */
export function elsewhereFor(context: Context): Elsewhere {
  if (Client.isConfigured(context) && !context.visitor) return upstream(context);
  // A visitor's results have nothing of this machine in them.
  return pushedSource(context, context.visitor ? { machine: '', origin: '', folders: [] } : selfOf(context));
}

function upstream(context: Context): Elsewhere {
  const client = new Client(context, 'reading');
  const read = (session: string, start: number, end: number) =>
    client.call('readSession', { session, start, end, maxTokens: TOKENS_PER_PAGE }, readOutputSchema);
  return {
    self: {
      ...selfOf(context, client.url),
      get user() {
        return client.user;
      },
    },
    async list(input) {
      const pages = await pagesOf(input, (page) =>
        client.call('listSessions', { ...input, ...page }, listOutputSchema),
      );
      return { ...pages[0], sessions: pages.flatMap(({ sessions }) => sessions) };
    },
    async search(input) {
      const pages = await pagesOf(input, (page) =>
        client.call('searchSessions', { ...input, ...page }, searchOutputSchema),
      );
      return { ...pages[0], hits: pages.flatMap(({ hits }) => hits) };
    },
    candidates: async (input) => (await client.call('resolveSession', input, candidatesSchema)).candidates,
    family: (session) => client.call('sessionFamily', { session: exactReference(session) }, familySchema),
    async open(session) {
      const reference = exactReference(session);
      const { total } = await read(reference, 0, 0);
      async function* messages(from: number) {
        for (let next = from; next < total; ) {
          const page = await read(reference, next, Math.min(total, next + MESSAGES_PER_PAGE));
          if (page.messages.length === 0)
            throw new ConferError('conflict', 'the session changed while it was read', { hint: 'try again' });
          yield* page.messages.map((message) => ({ ...message, paths: [] }));
          next += page.messages.length;
        }
      }
      return { total, messages };
    },
  };
}

async function pagesOf<T extends { nextOffset: number | null }>(
  { limit = Infinity }: Page,
  load: (page: Page) => Promise<T>,
): Promise<[T, ...T[]]> {
  const from = (offset: number): Promise<T> => load({ offset, limit: Math.min(ROWS_PER_PAGE, limit - offset) });
  const pages: [T, ...T[]] = [await from(0)];
  for (
    let at = 0, next = pages[0].nextOffset;
    next !== null && next > at && next < limit;
    next = pages.at(-1)?.nextOffset ?? null
  ) {
    at = next;
    pages.push(await from(at));
  }
  return pages;
}
