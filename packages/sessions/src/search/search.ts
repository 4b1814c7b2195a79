import { absolutePath } from '@confer/host';
import type { SearchInput, SearchOutput } from '@confer/protocol';
import { planSearch, search } from '@confer/search';
import type { Entry } from '../catalog/entry.js';
import type { Catalog } from '../catalog/load.js';
import { findSession } from '../catalog/references.js';
import { type Context, withRepair } from '../context.js';
import { sessionFilter } from '../filters.js';
import { synchronize } from '../sync/sync.js';
import { localCorpus } from './corpus.js';

const MAX_ATTEMPTS = 3;

export async function searchSessions(context: Context, input: SearchInput): Promise<SearchOutput> {
  if (context.elsewhere) return (await import('../elsewhere/merge.js')).searchEverywhere(context, input);
  const passes = sessionFilter(context, input);
  const plan = await planSearch(input, (typed) => absolutePath(context, typed));
  const { session } = input;
  const pick = (catalog: Catalog): Entry[] =>
    session === undefined ? catalog.entries : [findSession(catalog, session)];

  return withRepair(context, async () => {
    for (let attempt = 1; ; attempt++) {
      const snapshot = await synchronize(context, pick);
      // Should other commands keep rewriting the index, the last attempt reads the sources alone.
      if (attempt === MAX_ATTEMPTS) snapshot.states.clear();
      const output = await search(localCorpus(context, snapshot, pick(snapshot.catalog), passes, plan), plan);
      if (snapshot.states.size === 0 || (await context.store.index.generation()) === snapshot.generation) return output;
    }
  });
}
