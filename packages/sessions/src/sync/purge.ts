import { type IndexState, parseSessionKey } from '@confer/store';
import type { Catalog } from '../catalog/load.js';
import type { Context } from '../context.js';

interface Surplus {
  derived: string[];
  kept: string[];
  /** Some of it is text that the user does not want stored, and not merely out of date. */
  isPrivate: boolean;
}

/** What the store holds and should not. */
export function surplusOf({ config }: Context, catalog: Catalog, states: Map<string, IndexState>): Surplus {
  const entries = new Map(catalog.entries.map((entry) => [entry.key, entry]));
  const isForgotten = (key: string): boolean => catalog.marks.get(key)?.forgottenWith !== undefined;
  // The last copy of a conversation goes only when it is forgotten, never because of a setting.
  const isUnwanted = (key: string): boolean =>
    isForgotten(key) || Boolean(entries.get(key)?.excluded && entries.get(key)?.original);
  const isGone = (key: string): boolean => {
    if (entries.has(key) || !catalog.kept) return false;
    const discovery = catalog.discoveries.find(({ kind }) => kind === parseSessionKey(key).kind);
    return !discovery || (discovery.problems.length === 0 && (!discovery.originals.has(key) || states.has(key)));
  };
  // A conversation whose original vanished before it was kept is kept first, and then has an entry again.
  const awaitsKeeping = (key: string): boolean =>
    config.keep && states.has(key) && Boolean(catalog.stored.get(key)?.facts) && !catalog.kept?.has(key);

  const stored = [...new Set([...catalog.stored.keys(), ...states.keys()])];
  const derived = stored.filter((key) => isUnwanted(key) || (isGone(key) && !awaitsKeeping(key)));
  const kept = [...(catalog.kept?.keys() ?? [])].filter(
    (key) => isUnwanted(key) || (!config.keep && entries.get(key)?.original),
  );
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
  const { derived, kept, isPrivate } = surplusOf(context, catalog, states);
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
}
