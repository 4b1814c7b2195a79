import { callerOf } from '@confer/host';
import type { SearchOutput } from '@confer/protocol';
import type { SearchPlan } from '@confer/search';
import type { ListedSession, ListingFilter, ListingQueries } from '@confer/store';
import type { Context } from '../context.js';
import { narrowed } from '../filters.js';
import { listingFilter } from '../listing/filter.js';
import type { LocalSessions } from '../local/sessions.js';

/** Ever narrower filters, from all that a search could cover to what it does cover. */
export interface SearchScope {
  /** The one session that was named, or all. */
  picked: ListingFilter;
  /** Those of them that pass the filters. */
  passing: ListingFilter;
  /** Those of them that are archived or not, as was asked. */
  inScope: ListingFilter;
  /** Those of them that can be read, without the caller. */
  covered: ListingFilter;
  caller: ListedSession | undefined;
}

export async function scopeOf(
  local: LocalSessions,
  all: ListingQueries,
  { input, scope }: SearchPlan,
  only: ListedSession | undefined,
): Promise<SearchScope> {
  const picked: ListingFilter = { keys: only && [only.key] };
  const passing = narrowed(await listingFilter(local, input, all), picked.keys);
  const inScope = { ...passing, archived: scope === 'all' ? undefined : scope === 'archived' };
  const caller = only ? undefined : await findCaller(local.context, all, inScope);
  const covered = { ...inScope, exceptKeys: caller && [caller.key], isUnreadable: false };
  return { picked, passing, inScope, covered, caller };
}

/** How many sessions were searched, and why the others were not. `failed` of the covered ones could not be read. */
export async function countScope(
  all: ListingQueries,
  scope: SearchScope,
  failed: number,
): Promise<{ searched: number } & Pick<SearchOutput['notSearched'], 'outOfScope' | 'filteredOut' | 'unreadable'>> {
  const picked = await all.count(scope.picked);
  const passing = await all.count(scope.passing);
  const inScope = await all.count(scope.inScope);
  const searched = (await all.count(scope.covered)) - failed;
  const callers = scope.caller ? 1 : 0;
  return {
    searched,
    outOfScope: passing - inScope,
    filteredOut: picked - passing,
    unreadable: inScope - callers - searched,
  };
}

/** The session that the search is run from. It would match, as it holds the query. */
async function findCaller(
  { adapters, host }: Context,
  all: ListingQueries,
  filter: ListingFilter,
): Promise<ListedSession | undefined> {
  const launchedId = host.env.CONFER_SESSION_ID;
  const agent = callerOf(adapters, host);
  const ids = [launchedId, agent?.id].flatMap((id) => id ?? []);
  const candidates = ids.length > 0 ? await all.find({ ...filter, ids }) : [];
  return candidates.find(({ kind, id }) => id === launchedId || (kind === agent?.kind && id === agent.id));
}
