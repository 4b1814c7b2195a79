import { callerOf, count, pageOf } from '@confer/host';
import { ConferError, type SearchInput, type SearchOutput } from '@confer/protocol';
import { type Entry, isArchived } from '../catalog/entry.js';
import type { Catalog } from '../catalog/load.js';
import { findSession, present } from '../catalog/references.js';
import { type Context, withRepair } from '../context.js';
import { sessionFilter } from '../filters.js';
import { type Snapshot, synchronize } from '../sync/sync.js';
import { fileQuery } from './files.js';
import { hitOf } from './hits.js';
import { findMatches } from './matches.js';
import { type Query, wordQuery } from './query.js';
import { rank } from './rank.js';

const MAX_ATTEMPTS = 3;
const MAX_QUERY_LENGTH = 4096;
export const DEFAULT_LIMIT = 10;

export async function searchSessions(context: Context, input: SearchInput): Promise<SearchOutput> {
  if (context.elsewhere) return (await import('../elsewhere/merge.js')).searchEverywhere(context, input);
  const passes = sessionFilter(context, input);
  const queries = await queriesOf(context, input);
  const { session } = input;
  const pick = (catalog: Catalog): Entry[] =>
    session === undefined ? catalog.entries : [findSession(catalog, session)];

  return withRepair(context, async () => {
    for (let attempt = 1; ; attempt++) {
      const snapshot = await synchronize(context, pick);
      // Should other commands keep rewriting the index, the last attempt reads the sources alone.
      if (attempt === MAX_ATTEMPTS) snapshot.states.clear();
      const output = await search(context, snapshot, pick(snapshot.catalog), passes, queries, input);
      if (snapshot.states.size === 0 || (await context.store.index.generation()) === snapshot.generation) return output;
    }
  });
}

/** Each query narrows the sessions for the next, and the last gives the matches. */
export async function queriesOf(
  context: Context,
  { query = '', not = [], regex, file }: SearchInput,
): Promise<Query[]> {
  if (query.length + not.join(' ').length > MAX_QUERY_LENGTH) {
    throw new ConferError('validation_error', `a search takes at most ${MAX_QUERY_LENGTH} characters`);
  }
  const queries = file === undefined ? [] : [fileQuery(context, file)];
  if (query.trim() !== '')
    queries.push(regex ? (await import('./regex.js')).regexQuery(query, not) : wordQuery(query, not));
  if (queries.length > 0) return queries;
  throw new ConferError('validation_error', 'there is nothing to search for', { hint: 'give some words, or a file' });
}

async function search(
  context: Context,
  snapshot: Snapshot,
  picked: Entry[],
  passes: (entry: Entry) => boolean,
  queries: Query[],
  input: SearchInput,
): Promise<SearchOutput> {
  const { catalog } = snapshot;
  const { session, role, tools = false, scope = session === undefined ? 'live' : 'all' } = input;
  const caller = session === undefined ? callerOf(context.adapters, context.host) : undefined;
  const passing = picked.filter(passes);
  const inScope = passing.filter((entry) => scope === 'all' || isArchived(entry) === (scope === 'archived'));
  const own = inScope.find(
    ({ kind, id }) => id === context.host.env.CONFER_SESSION_ID || (kind === caller?.kind && id === caller.id),
  );
  const others = inScope.filter((entry) => entry !== own);
  const readable = others.filter(({ facts }) => !facts.unreadable);

  const failures: string[] = [];
  const gaps: string[] = [];
  const explain = ({ message, hint }: ConferError): string => (hint ? `${message}; ${hint}` : message);
  const failed = (error: ConferError): number => failures.push(explain(error));
  const incomplete = (error: ConferError): number => gaps.push(explain(error));
  const query = queries.at(-1) as Query;
  let entries = readable;
  for (const narrowing of queries.slice(0, -1)) {
    const found = await findMatches(context, snapshot, entries, narrowing, { failed });
    entries = found.flatMap(({ entry, matches }) => (matches.length > 0 ? entry : []));
  }
  const found = await findMatches(context, snapshot, entries, query, {
    tools: tools && !query.tag,
    role,
    failed,
    incomplete,
  });
  const ranked = rank(found, role ? undefined : query);
  const hits = [];
  const { items, nextOffset } = pageOf(ranked, { offset: input.offset, limit: input.limit ?? DEFAULT_LIMIT });
  for (const best of items)
    hits.push(await hitOf(context.store.index, present(catalog, best.session.entry), query, best));

  const damaged = found.filter(({ losses }) => losses).length;
  const withoutTools = tools ? entries.filter(({ original }) => !original).length : 0;
  return {
    query: input.query ?? '',
    scope,
    target: session ?? null,
    resolvedSessionId: session === undefined ? null : (picked[0]?.id ?? null),
    totalSessions: ranked.length,
    nextOffset,
    recordingOnlySessions: 0,
    pendingSessions: 0,
    searchedSessions: readable.length - failures.length,
    notSearched: {
      outOfScope: passing.length - inScope.length,
      filteredOut: picked.length - passing.length,
      unreadable: others.length - readable.length + failures.length,
      caller: own ? present(catalog, own).ref : null,
      toolText: !tools,
    },
    hits,
    warnings: [
      ...catalog.warnings,
      ...failures,
      ...gaps,
      ...unsavedNotice(snapshot),
      ...(damaged > 0 ? [`parts of ${count(damaged, 'session')} could not be read; \`confer doctor\` says which`] : []),
      ...(withoutTools > 0 ? [`tool text is unavailable in ${count(withoutTools, 'kept session')}`] : []),
    ],
  };
}

/** A few unindexed sessions cost little, so an index that merely cannot be written is no news. */
function unsavedNotice({ failure, catalog, states }: Snapshot): string[] {
  const unindexed = catalog.entries.filter(({ key }) => !states.has(key)).length;
  if (!failure || (unindexed * 4 < catalog.entries.length && !/full|space/i.test(failure.message))) return [];
  return [
    `searched without a full index (${failure.message}); run \`confer sync\` where it can write, to make searches fast`,
  ];
}
