// The same queries, tests and ranking as a local search. It starts from the index, and never from all sessions.

import { pageOf } from '@confer/host';
import type { SearchInput, SearchOutput, Session } from '@confer/protocol';
import { NAME_KEY, type PushedFilter, type PushedSession, type PushedSessions } from '@confer/store';
import type { Entry } from '../catalog/entry.js';
import type { Context } from '../context.js';
import { type Candidates, findCandidates, type Lookups } from '../search/candidates.js';
import { hitOf } from '../search/hits.js';
import { indexedMatches, type SessionMatches } from '../search/matches.js';
import type { Query } from '../search/query.js';
import { rank } from '../search/rank.js';
import { DEFAULT_LIMIT, queriesOf } from '../search/search.js';
import { presentPushed, visible } from './view.js';

/** Where the index cannot decide a query, or its words are in too many messages, only this many sessions are searched. */
const MAX_SESSIONS = 2000;
const MAX_POSTINGS = 30_000;

export async function searchPushed(
  context: Context,
  input: SearchInput,
  named: PushedSession[] | undefined,
): Promise<SearchOutput> {
  const { pushed } = context.shared;
  const queries = await queriesOf(context, input);
  const { role, scope = named ? 'all' : 'live' } = input;
  const keys = named?.map(({ key }) => key);
  const passing = { ...visible(context, input), keys };
  const inScope = { ...passing, archived: scope === 'all' ? undefined : scope === 'archived' };
  const counting = Promise.all(
    [inScope, passing, { ...visible(context, { except: input.except }), keys }].map((filter) => pushed.count(filter)),
  );
  counting.catch(() => undefined);

  const sessions = new Map<string, PushedSession>();
  const warnings = input.tools ? ['tool text is unavailable in pushed sessions'] : [];
  let filter: PushedFilter = inScope;
  let found: SessionMatches[] = [];
  for (const query of queries) {
    const { candidates, picked, isPartial } = await narrowed(pushed, query, filter);
    if (isPartial)
      warnings.push(
        `only the newest ${MAX_SESSIONS} pushed sessions that might match were searched; add a rarer word, or a filter`,
      );
    found = [];
    for (const session of picked) {
      context.signal?.throwIfAborted();
      const entry = entryOf(session);
      sessions.set(session.key, session);
      found.push({
        entry,
        matches: await indexedMatches(pushed, entry, query, candidates, session.total),
        total: session.total,
        losses: undefined,
      });
    }
    filter = { ...inScope, keys: found.flatMap(({ entry, matches }) => (matches.length > 0 ? entry.key : [])) };
  }

  const query = queries.at(-1) as Query;
  if (role) for (const session of found) session.matches = session.matches.filter((match) => match.role === role);
  const ranked = rank(found, role ? undefined : query);
  const { items, nextOffset } = pageOf(ranked, { offset: input.offset, limit: input.limit ?? DEFAULT_LIMIT });
  const shown = await presentPushed(
    context,
    items.map(({ session }) => sessions.get(session.entry.key) as PushedSession),
  );
  const hits = await Promise.all(items.map((best, at) => hitOf(pushed, shown[at] as Session, query, best)));
  const [searched = 0, matching = 0, all = 0] = await counting;
  return {
    query: input.query ?? '',
    scope,
    target: input.session ?? null,
    resolvedSessionId: named?.[0]?.id ?? null,
    totalSessions: ranked.length,
    nextOffset,
    recordingOnlySessions: 0,
    pendingSessions: 0,
    searchedSessions: searched,
    notSearched: {
      outOfScope: matching - searched,
      filteredOut: all - matching,
      unreadable: 0,
      caller: null,
      toolText: !input.tools,
    },
    hits,
    warnings,
  };
}

/** Rare words pick the sessions, and common ones are then looked up in those alone. */
async function narrowed(
  pushed: PushedSessions,
  query: Query,
  filter: PushedFilter,
): Promise<{ candidates: Candidates; picked: PushedSession[]; isPartial: boolean }> {
  let hasCommon = false;
  async function unlessCommon(whole: readonly string[], part: readonly string[]): ReturnType<Lookups['postings']> {
    const isCommon = await pushed.areCommon([...whole, ...part], MAX_POSTINGS);
    hasCommon ||= isCommon;
    return isCommon ? undefined : pushed.postings(whole, part);
  }
  const first = await findCandidates({ ...pushed, postings: unlessCommon }, query);
  const limit = first.areExact ? undefined : MAX_SESSIONS + 1;
  const found = await pushed.find({ ...filter, keys: keysOf(first, filter.keys) }, { limit });
  const picked = limit ? found.slice(0, MAX_SESSIONS) : found;
  const keys = picked.map(({ key }) => key);
  const postings: Lookups['postings'] = (whole, part) => pushed.postingsIn(keys, whole, part);
  // A few candidates are sooner read than looked up.
  const isWorthIt = hasCommon && (!first.messages || picked.length > 50);
  const candidates = isWorthIt ? await findCandidates({ ...pushed, postings }, query) : first;
  return { candidates, picked, isPartial: found.length > picked.length };
}

/** The sessions with a candidate message or name, among `allowed`. Undefined for all. */
function keysOf({ messages }: Candidates, allowed: readonly string[] | undefined): readonly string[] | undefined {
  if (!messages) return allowed;
  const keys = new Set(
    [...messages.keys()].map((key) => (key.startsWith(NAME_KEY) ? key.slice(NAME_KEY.length) : key)),
  );
  return allowed?.filter((key) => keys.has(key)) ?? [...keys];
}

function entryOf({ key, kind, id, name, isTitled, cwd, updatedAt }: PushedSession): Entry {
  const facts = { name, isTitled, cwd, updatedAt };
  return { key, kind, id, revision: '', facts, mark: undefined, original: undefined, kept: undefined, excluded: false };
}
