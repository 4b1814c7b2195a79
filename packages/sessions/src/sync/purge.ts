import { drain } from '@confer/host';
import { type IndexState, parseSessionKey } from '@confer/store';
import { isOnlyCopy } from '../catalog/entry.js';
import type { Catalog } from '../catalog/load.js';
import type { Context } from '../context.js';
import { lossNotice } from '../conversation/losses.js';

interface Surplus {
  derived: string[];
  kept: string[];
  /** Some of it is text that the user does not want stored, and not merely out of date. */
  isPrivate: boolean;
}

/** What the store holds and should not. */
export function findSurplus({ config }: Context, catalog: Catalog, states: Map<string, IndexState>): Surplus {
  const entries = new Map(catalog.entries.map((entry) => [entry.key, entry]));
  const isForgotten = (key: string): boolean => catalog.marks.get(key)?.forgottenWith !== undefined;
  // The last copy of a conversation goes only when it is forgotten, never because of a setting.
  const isUnwanted = (key: string): boolean =>
    isForgotten(key) || Boolean(entries.get(key)?.excluded && entries.get(key)?.original);
  const isGone = (key: string): boolean => {
    if (entries.has(key) || !catalog.kept) return false;
    const discovery = catalog.discoveries.find(({ kind }) => kind === parseSessionKey(key).kind);
    return !discovery || (discovery.problems.length === 0 && (!catalog.originals.has(key) || states.has(key)));
  };
  // A conversation whose original vanished before it was kept is kept first, and then has an entry again.
  const awaitsKeeping = (key: string): boolean =>
    config.keep && states.has(key) && Boolean(catalog.stored.get(key)?.facts) && !catalog.kept?.has(key);

  const stored = [...new Set([...catalog.stored.keys(), ...states.keys()])];
  const derived = stored.filter((key) => isUnwanted(key) || (isGone(key) && !awaitsKeeping(key)));
  const isDispensable = (key: string): boolean => {
    const entry = entries.get(key);
    return entry !== undefined && !isOnlyCopy(entry) && (entry.excluded || !config.keep);
  };
  const copies = new Set([...(catalog.kept?.keys() ?? []), ...catalog.damaged]);
  const kept = [...copies].filter((key) => isForgotten(key) || isDispensable(key));
  return { derived, kept, isPrivate: kept.length > 0 || derived.some((key) => isUnwanted(key) || !config.keep) };
}

/** Removes the surplus. Call it under the store's lock. */
export async function purge(
  context: Context,
  catalog: Catalog,
  states: Map<string, IndexState>,
  { alwaysScrub = false } = {},
): Promise<void> {
  const { store } = context;
  await spareOnlyCopies(context, catalog, states);
  const { derived, kept, isPrivate } = findSurplus(context, catalog, states);
  const forgotten = alwaysScrub ? [...catalog.marks].flatMap(([key, mark]) => (mark.forgottenWith ? key : [])) : [];
  await store.kept.remove([...kept, ...forgotten]);
  await store.index.remove([...derived, ...forgotten]);
  await store.catalog.remove(derived);
  if (isPrivate || alwaysScrub) {
    context.onProgress?.({ stage: 'Removing stored text' });
    await store.scrub();
  }
  for (const key of derived) states.delete(key);
  for (const key of kept) catalog.kept?.delete(key);
  for (const entry of catalog.entries) entry.kept = catalog.kept?.get(entry.key);
}

/** An original may have lost messages since it was kept. Their copy is then marked, which takes it off the surplus. */
async function spareOnlyCopies(context: Context, catalog: Catalog, states: Map<string, IndexState>): Promise<void> {
  const { store } = context;
  const doomed = new Set(findSurplus(context, catalog, states).kept);
  if (doomed.size === 0) return;
  const { mayExceed, readWhole } = await import('../conversation/whole.js');
  for (const entry of catalog.entries) {
    const { key, kept, original } = entry;
    if (!doomed.has(key) || !kept || !original || !mayExceed(kept, original)) continue;
    const reading = readWhole(store, entry, original);
    const isWhole = await drain(reading.messages).then(
      () => reading.restored === 0,
      () => false,
    );
    if (isWhole) continue;
    entry.kept = { ...kept, exceedsSource: true };
    await store.kept.write([{ key, messages: [], state: entry.kept, note: entry.facts }]);
    catalog.kept?.set(key, entry.kept);
    catalog.warnings.push(lossNotice(entry));
  }
}
