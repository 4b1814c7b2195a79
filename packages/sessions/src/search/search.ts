import { absolutePath } from '@confer/host';
import type { SearchInput, SearchOutput } from '@confer/protocol';
import { mayBeMisspelt, planSearch, type SearchPlan, search } from '@confer/search';
import type { ListedSession } from '@confer/store';
import { settleLocalFilter } from '../filters.js';
import { type Refreshed, refresh } from '../listing/refresh.js';
import type { LocalSessions } from '../local/sessions.js';
import { synchronize } from '../sync/sync.js';
import { localCorpus } from './corpus.js';
import { screenExcluded } from './excluded.js';

const MAX_ATTEMPTS = 3;

export async function searchLocal(local: LocalSessions, given: SearchInput): Promise<SearchOutput> {
  const { context } = local;
  const input = settleLocalFilter(context, given);
  const plan = await planSearch(input, (typed) => absolutePath(context, typed));
  const refreshed = await local.refreshed();
  const only = input.session === undefined ? undefined : local.listed(await local.find(input.session));

  const { output, ruledOut } = await searchCurrent(local, refreshed, plan, { only, isScreened: true });
  const isEmpty = output.totalSessions === 0 && output.closest.length === 0;
  // The scan of excluded sessions knows only the words as they were typed.
  const mayHaveMissed = ruledOut > 0 && !input.exact && plan.keywords.some(mayBeMisspelt);
  if (!isEmpty || !mayHaveMissed) return output;
  const again = await searchCurrent(local, await refresh(context), plan, { only, isScreened: false });
  return { ...again.output, warnings: [...new Set([...output.warnings, ...again.output.warnings])] };
}

async function searchCurrent(
  local: LocalSessions,
  first: Refreshed,
  plan: SearchPlan,
  { only, isScreened }: { only: ListedSession | undefined; isScreened: boolean },
): Promise<{ output: SearchOutput; ruledOut: number }> {
  const { context } = local;
  let refreshed = first;
  for (let attempt = 1; ; attempt++) {
    // Should other commands keep rewriting the index, the last attempt reads the sources alone.
    const trustsIndex = attempt < MAX_ATTEMPTS;
    const { needed, ruledOut, unnamed } = await screenExcluded(refreshed, isScreened ? plan : undefined);
    const scope = { onlyKeys: only && [only.key], alsoKeys: needed, isThorough: !trustsIndex };
    const snapshot = await synchronize(context, refreshed, scope);
    if (!trustsIndex) snapshot.states.clear();
    const output = await search(await localCorpus(local, snapshot, plan, { only, ruledOut, unnamed }), plan);
    const isSound = !trustsIndex || (await context.store.index.generation()) === snapshot.generation;
    if (isSound) return { output, ruledOut: ruledOut.size };
    refreshed = await refresh(context);
  }
}
