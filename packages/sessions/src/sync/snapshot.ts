// A sync looks only at the listing's pending rows, once one has looked at everything. A row stays pending for as
// long as a search has to read its session, or to warn of it.
import type { ConferError } from '@confer/protocol';
import type { IndexState } from '@confer/store';
import { type Catalog, loadCatalog } from '../catalog/load.js';
import { isCurrent } from '../catalog/revision.js';
import type { Context } from '../context.js';
import { ignoreUnavailable } from '../context.js';
import type { Refreshed } from '../listing/refresh.js';
import { keysOf, rowRevision } from '../listing/rows.js';

/** The sessions that a sync looks at. */
export interface Snapshot {
  refreshed: Refreshed;
  catalog: Catalog;
  /** What the index holds of them. */
  states: Map<string, IndexState>;
  generation: number;
  updated: number;
  /** Why single sessions could not be indexed. */
  unindexed: ConferError[];
  /** Why the store could not be brought up to date. */
  failure?: ConferError;
}

export interface Scope {
  /** All sessions, and not only those that the listing has as pending. */
  isThorough?: boolean;
  /** Sessions that the caller needs in the snapshot, pending or not. */
  alsoKeys?: readonly string[];
}

export async function takeSnapshot(
  { store }: Context,
  refreshed: Refreshed,
  { isThorough, alsoKeys = [] }: Scope,
): Promise<Snapshot> {
  const generation = await store.index.generation();
  const needsAll = isThorough || !refreshed.state?.isSynced;
  const pending = needsAll ? undefined : await store.listing?.pendingKeys();
  const keys = pending && [...new Set([...pending, ...refreshed.unsaved, ...alsoKeys])];
  const catalog = await loadCatalog(refreshed.survey, keys);
  return { refreshed, catalog, generation, states: await store.index.states(keys), updated: 0, unindexed: [] };
}

/** Tells the listing which rows need no further look. `basis` is the one that its rows fit after the sync. */
export async function recordSync({ store }: Context, snapshot: Snapshot, basis: string): Promise<void> {
  const { refreshed, catalog, states } = snapshot;
  const { state } = refreshed;
  if (!state) return;
  const needsLook = new Set<string>();
  for (const entry of catalog.entries) {
    const indexed = states.get(entry.key);
    const isSettled = isCurrent(indexed, entry) && !indexed?.losses;
    // A search finds the excluded sessions by itself, and never reads the unreadable ones.
    const isNeverIndexed = (entry.excluded && !entry.kept) || entry.facts.unreadable !== undefined;
    if (!isSettled && !isNeverIndexed) needsLook.add(entry.key);
  }
  const pending = new Set(await store.listing?.pendingKeys());
  const done = keysOf(catalog)
    .filter((key) => pending.has(key))
    .flatMap((key) => (needsLook.has(key) ? [] : { key, revision: rowRevision(catalog, key) }));
  // What the index holds of a session that is not listed goes once its agent's stores can be read again.
  const listed = new Set(catalog.entries.map(({ key }) => key));
  const isSynced = [...states.keys()].every((key) => listed.has(key));

  const hasNews = done.length > 0 || isSynced !== state.isSynced || basis !== state.basis;
  if (!hasNews) return;
  const result = { edition: state.edition, basis, isSynced, done, pending: [...needsLook] };
  await store.listing?.recordSync(result).catch(ignoreUnavailable);
}
