import { absolutePath } from '@confer/host';
import type { SearchInput, SearchOutput } from '@confer/protocol';
import { planSearch, search } from '@confer/search';
import { settleLocalFilter } from '../filters.js';
import { refresh } from '../listing/refresh.js';
import type { LocalSessions } from '../local/sessions.js';
import { synchronize } from '../sync/sync.js';
import { localCorpus } from './corpus.js';
import { screenExcluded } from './excluded.js';

const MAX_ATTEMPTS = 3;

export async function searchLocal(local: LocalSessions, given: SearchInput): Promise<SearchOutput> {
  const { context } = local;
  const input = settleLocalFilter(context, given);
  const plan = await planSearch(input, (typed) => absolutePath(context, typed));
  let refreshed = await local.refreshed();
  const only = input.session === undefined ? undefined : local.listed(await local.find(input.session));

  for (let attempt = 1; ; attempt++) {
    // Should other commands keep rewriting the index, the last attempt reads the sources alone.
    const trustsIndex = attempt < MAX_ATTEMPTS;
    const { needed, ruledOut } = await screenExcluded(refreshed, plan);
    const scope = { onlyKeys: only && [only.key], alsoKeys: needed, isThorough: !trustsIndex };
    const snapshot = await synchronize(context, refreshed, scope);
    if (!trustsIndex) snapshot.states.clear();
    const output = await search(await localCorpus(local, snapshot, plan, { only, ruledOut }), plan);
    if (!trustsIndex || (await context.store.index.generation()) === snapshot.generation) return output;
    refreshed = await refresh(context);
  }
}
