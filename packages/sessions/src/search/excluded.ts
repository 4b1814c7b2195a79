// Excluded sessions are in no index, so a search has to read them. A scan of their bytes, which is many times faster
// than a read, first rules out those that lack the words.
import { needlesOf, type SearchPlan } from '@confer/search';
import type { Original } from '../catalog/entry.js';
import { findOriginals } from '../catalog/load.js';
import { reachesExcluded } from '../filters.js';
import type { Refreshed } from '../listing/refresh.js';

export interface ExcludedSessions {
  /** The keys of those that the search has to know more of than the listing holds. */
  needed: string[];
  /** The keys of those whose messages cannot match. Their names still may. */
  ruledOut: Set<string>;
}

export async function screenExcluded({ survey, sessions }: Refreshed, plan: SearchPlan): Promise<ExcludedSessions> {
  const { context } = survey;
  const excluded = context.config.exclude.length > 0 ? await sessions.find({ isExcluded: true }) : [];
  const keys = excluded.map(({ key }) => key);
  const needles = needlesOf(plan);
  if (keys.length === 0 || !needles) return { needed: keys, ruledOut: new Set() };

  const { originalFilter } = await import('./raw-filter.js');
  const filters = needles.map(originalFilter);
  async function mayHold(original: Original): Promise<boolean> {
    for (const filter of filters) if (await filter(original)) return true;
    return false;
  }
  const ruledOut = new Set<string>();
  for (const [key, original] of (await findOriginals(survey, keys)).originals) {
    if (!(await mayHold(original))) ruledOut.add(key);
  }
  // A filter by place needs their directories.
  if (reachesExcluded(context, plan.input)) return { needed: keys, ruledOut };
  const needed = excluded.filter(({ key, facts, hasTitle }) => hasTitle || facts.isTitled || !ruledOut.has(key));
  return { needed: needed.map(({ key }) => key), ruledOut };
}
