// Excluded sessions are in no index, so a search has to read them. A scan of their bytes, which is many times faster
// than a read, first rules out those that lack the words.
import type { SearchPlan } from '@confer/search';
import type { ListedSession, SearchIndex } from '@confer/store';
import type { Entry, Original } from '../catalog/entry.js';
import { findOriginals } from '../catalog/load.js';
import { revisionOf } from '../catalog/revision.js';
import { reachesExcluded } from '../filters.js';
import type { Refreshed } from '../listing/refresh.js';
import { areCommon } from './common-words.js';
import type { OriginalFilter } from './raw-filter.js';

export interface ExcludedSessions {
  /** The keys of those that the search has to know more of than the listing holds. */
  needed: string[];
  /** The keys of those whose messages cannot match. Their names still may. */
  ruledOut: Set<string>;
  /** Those that have to be read, and whose names and directories matter only if they are shown. */
  unnamed: Entry[];
}

/** Without a plan, none is ruled out. */
export async function screenExcluded(
  { survey, sessions }: Refreshed,
  plan: SearchPlan | undefined,
): Promise<ExcludedSessions> {
  const { context } = survey;
  const asksForPlace = Boolean(plan?.input.project || plan?.input.here);
  const isElsewhere = plan !== undefined && asksForPlace && !reachesExcluded(context, plan.input);
  const excluded = context.config.exclude.length > 0 && !isElsewhere ? await sessions.find({ isExcluded: true }) : [];
  const keys = excluded.map(({ key }) => key);
  const mayHold = plan && keys.length > 0 ? await filterFor(context.store.index, plan) : undefined;
  if (!plan || !mayHold) return { needed: keys, ruledOut: new Set(), unnamed: [] };

  const ruledOut = new Set<string>();
  const { originals } = await findOriginals(survey, keys);
  for (const [key, original] of originals) {
    if (!(await mayHold(original))) ruledOut.add(key);
  }
  // A filter by place, or by file, needs their directories.
  if (reachesExcluded(context, plan.input) || plan.input.file !== undefined)
    return { needed: keys, ruledOut, unnamed: [] };

  const screened: ExcludedSessions = { needed: [], ruledOut, unnamed: [] };
  for (const session of excluded) {
    const { key, facts, hasTitle } = session;
    const original = originals.get(key);
    if (hasTitle || facts.isTitled || !original) screened.needed.push(key);
    else if (!ruledOut.has(key)) screened.unnamed.push(unnamedEntry(session, original));
  }
  return screened;
}

/** One with a kept copy stays pending, so the search gets its whole entry from the snapshot instead. */
function unnamedEntry({ key, kind, id, facts }: ListedSession, original: Original): Entry {
  return {
    key,
    kind,
    id,
    facts,
    original,
    revision: revisionOf(original),
    mark: undefined,
    kept: undefined,
    excluded: true,
  };
}

/** A session may be a hit with all terms, and among the closest with any keyword that is not common. */
async function filterFor(index: SearchIndex, { query, keywords }: SearchPlan): Promise<OriginalFilter | undefined> {
  const { holdingAll, holdingAny } = await import('./raw-filter.js');
  const telling: string[] = [];
  for (const { text, fragments } of keywords) {
    const [longest = ''] = fragments.toSorted((a, b) => b.length - a.length);
    if (!(await areCommon(index, [text]))) telling.push(longest);
  }
  if (telling.length > 0) return holdingAny(telling);
  const fragments = query.terms.flatMap((term) => term.fragments);
  return fragments.length > 0 ? holdingAll(fragments) : undefined;
}
