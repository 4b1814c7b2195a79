import type { Page } from '@confer/host';
import {
  candidatesSchema,
  familySchema,
  listOutputSchema,
  readOutputSchema,
  searchOutputSchema,
  usageOutputSchema,
} from '@confer/protocol';
import type { Context, SessionSource } from '@confer/sessions';
import type { Client } from '../client.js';
import { remoteMessages } from '../remote-messages.js';
import { exactReference } from './machines.js';
import { portableFile, portableFilter } from './portable.js';
import { unavailableDetails } from './unavailable.js';

const ROWS_PER_PAGE = 1000;

/** The sessions on a server, as far as the client's token may see them. */
export function remoteSource(context: Context, client: Client): SessionSource {
  return {
    async list(given) {
      const input = portableFilter(context, given);
      const pages = await loadPages(input, (page) =>
        client.call('listSessions', { ...input, ...page }, listOutputSchema),
      );
      return { ...pages[0], sessions: pages.flatMap(({ sessions }) => sessions) };
    },
    async search(given) {
      const input = { ...portableFilter(context, given), file: portableFile(context, given.file) };
      const pages = await loadPages(input, (page) =>
        client.call('searchSessions', { ...input, ...page }, searchOutputSchema),
      );
      return { ...pages[0], hits: pages.flatMap(({ hits }) => hits) };
    },
    async resolve(input) {
      const { candidates, nearMisses = [] } = await client.call('resolveSession', input, candidatesSchema);
      return { matches: candidates, nearMisses, warnings: [] };
    },
    usage(given) {
      // Days begin where the caller is, and not where the server is.
      const timeZone = given.timeZone ?? Intl.DateTimeFormat().resolvedOptions().timeZone;
      return client.call('usage', { ...portableFilter(context, given), timeZone }, usageOutputSchema);
    },
    family: (session) => client.call('sessionFamily', { session: exactReference(session) }, familySchema),
    async open(session, options) {
      const reference = exactReference(session);
      const { total } = await client.call('readSession', { session: reference, start: 0, end: 0 }, readOutputSchema);
      return {
        total,
        atLeast: total,
        messages: (from) => remoteMessages(client, reference, from, total),
        warnings: () => unavailableDetails(session.machine, options),
      };
    },
  };
}

/** A server gives a limited number of rows at a time, so a larger page takes several requests. */
async function loadPages<Output extends { nextOffset: number | null }>(
  { offset = 0, limit = Infinity }: Page,
  load: (page: Page) => Promise<Output>,
): Promise<[Output, ...Output[]]> {
  const end = offset + limit;
  const loadFrom = (start: number): Promise<Output> =>
    load({ offset: start, limit: Math.min(ROWS_PER_PAGE, end - start) });

  const pages: [Output, ...Output[]] = [await loadFrom(offset)];
  let start = offset;
  let next = pages[0].nextOffset;
  while (next !== null && next > start && next < end) {
    const page = await loadFrom(next);
    pages.push(page);
    start = next;
    next = page.nextOffset;
  }
  pages[0] = { ...pages[0], nextOffset: next };
  return pages;
}
