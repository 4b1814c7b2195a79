import type { Page } from '@confer/host';
import {
  candidatesSchema,
  familySchema,
  listOutputSchema,
  readOutputSchema,
  searchOutputSchema,
} from '@confer/protocol';
import { type Context, type Elsewhere, exactReference, maskPushedAgain, pushedSource } from '@confer/sessions';
import { Client } from './client.js';
import { remoteMessages } from './remote-messages.js';
import { selfOf } from './sharing.js';

const ROWS_PER_PAGE = 1000;

/** The server in `CONFER_URL` or, without one, the sessions that were pushed to this store. */
export async function elsewhereFor(context: Context): Promise<Elsewhere> {
  if (Client.isConfigured(context) && !context.visitor) return upstream(context);
  await maskPushedAgain(context.shared.pushed);
  // A visitor's results have nothing of this machine in them.
  return pushedSource(context, context.visitor ? { machine: '', origin: '', folders: [] } : selfOf(context));
}

function upstream(context: Context): Elsewhere {
  const client = new Client(context, 'reading');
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
      const { total } = await client.call('readSession', { session: reference, start: 0, end: 0 }, readOutputSchema);
      return { total, messages: (from) => remoteMessages(client, reference, from, total) };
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
