import type { IndexState, KeptState } from '@confer/store';
import type { Entry } from '../catalog/entry.js';
import type { Catalog } from '../catalog/load.js';
import { includesKept, isCurrent, isFromKept, stampOf } from '../catalog/revision.js';
import type { Context } from '../context.js';
import { needsMasking } from '../conversation/kept.js';
import type { Delta, Due } from './keep.js';
import { findSurplus } from './purge.js';
import type { Snapshot } from './snapshot.js';

export function hasWork(context: Context, snapshot: Snapshot, entries: Entry[]): boolean {
  const { derived, kept } = findSurplus(context, snapshot.catalog, snapshot.states);
  if (derived.length > 0 || kept.length > 0) return true;
  if (findStale(entries, snapshot.states).length > 0) return true;
  return findUnkept(context, snapshot).length > 0 || findUndermasked(snapshot.catalog).size > 0;
}

export function findUndermasked({ kept }: Catalog): Map<string, KeptState> {
  return new Map([...(kept ?? [])].filter(([, state]) => needsMasking(state)));
}

export function findStale(entries: Entry[], states: Map<string, IndexState>): Entry[] {
  return entries.filter(
    (entry) => !entry.excluded && !entry.facts.unreadable && !isCurrent(states.get(entry.key), entry),
  );
}

/** The indexed conversations that are not yet kept as they are, among `deltas` where that is given. */
export function findUnkept(
  { config }: Context,
  { catalog, states }: Snapshot,
  deltas?: Map<string, Delta | undefined>,
): Due[] {
  if (!config.keep || !catalog.kept) return [];
  const due: Due[] = [];
  for (const key of (deltas ?? states).keys()) {
    const indexed = states.get(key);
    if (!indexed || isFromKept(indexed.revision) || catalog.damaged.has(key)) continue;
    const kept = catalog.kept.get(key);
    if (kept && stampOf(kept) === stampOf(indexed)) continue;
    // An index that was made without the copy must never overwrite it.
    if (!includesKept(indexed, kept)) continue;
    const facts = catalog.stored.get(key)?.facts;
    if (facts) due.push({ key, facts, indexed, delta: deltas?.get(key) });
  }
  return due;
}
