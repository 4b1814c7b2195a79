import { count, failedWith, withHint } from '@confer/host';
import type { ConferError, SyncOutput } from '@confer/protocol';
import type { KeptState } from '@confer/store';
import type { Entry } from '../catalog/entry.js';
import { isFromThisPipeline } from '../catalog/revision.js';
import { type Context, withRepair } from '../context.js';
import { lossNotice } from '../conversation/losses.js';
import { basisOf, type Refreshed, refresh } from '../listing/refresh.js';
import type { OnKept } from './batch.js';
import type { Delta } from './keep.js';
import { purge } from './purge.js';
import { recordSync, type Scope, type Snapshot, takeSnapshot } from './snapshot.js';
import { findStale, findUndermasked, findUnkept, hasWork } from './work.js';

interface SyncOptions extends Scope {
  /** Only these sessions are indexed. */
  onlyKeys?: readonly string[];
}

/** Does a search's indexing ahead of time. Unlike a search, it fails when it cannot save. */
export async function syncSessions(context: Context, { rebuild }: { rebuild?: boolean }): Promise<SyncOutput> {
  const mended = rebuild ? await (await import('./mend.js')).mendKept(context) : [];
  if (rebuild) {
    // The index may hold the last copy of something, so that is kept before the index goes.
    await syncThoroughly(context, []);
    await context.store.discardDerived();
  }
  const { refreshed, catalog, updated, unindexed, failure } = await syncThoroughly(context);
  if (failure) throw failure;
  if (catalog.keptFailure && context.config.keep) throw catalog.keptFailure;
  return {
    sessions: catalog.entries.length,
    updated,
    excluded: catalog.entries.filter((entry) => entry.excluded).length,
    warnings: [...mended, ...new Set([...refreshed.warnings, ...catalog.warnings]), ...describeUnindexed(unindexed)],
  };
}

function syncThoroughly(context: Context, onlyKeys?: readonly string[]): Promise<Snapshot> {
  return withRepair(context, async () => synchronize(context, await refresh(context), { onlyKeys, isThorough: true }));
}

function describeUnindexed(errors: readonly ConferError[]): string[] {
  const named = errors.slice(0, 5).map((error) => `not indexed: ${withHint(error)}`);
  const others = errors.length - named.length;
  if (others === 0) return named;
  return [...named, `${count(others, 'more session')} could not be indexed; \`confer doctor\` says why`];
}

/** Brings the store up to date as far as it can. When nothing changed, it only reads. */
export async function synchronize(
  context: Context,
  refreshed: Refreshed,
  { onlyKeys, ...scope }: SyncOptions,
): Promise<Snapshot> {
  const { store } = context;
  const chosen = ({ catalog }: Snapshot): Entry[] =>
    catalog.entries.filter(({ key }) => onlyKeys?.includes(key) ?? true);
  let snapshot = await takeSnapshot(context, refreshed, scope);
  if (!hasWork(context, snapshot, chosen(snapshot)) && (await store.index.isSettled())) {
    await recordSync(context, snapshot, refreshed.state?.basis ?? '');
    return snapshot;
  }

  let began = false;
  try {
    context.onProgress?.({ stage: 'Waiting for another sync' });
    await store.exclusively(async (waited) => {
      began = true;
      const isOutdated = waited || (await store.index.generation()) !== snapshot.generation;
      if (isOutdated) snapshot = await takeSnapshot(context, await refresh(context), scope);
      const basis = await keepingBasis(context, snapshot, () => update(context, snapshot, chosen(snapshot)));
      await recordSync(context, snapshot, basis);
      snapshot.generation = await store.index.generation();
    });
  } catch (error) {
    if (!failedWith(error, 'unavailable')) throw error;
    // What was written before the failure, and what was not, is only known to the store.
    if (began) snapshot = await takeSnapshot(context, snapshot.refreshed, scope);
    snapshot.failure = error;
  }
  return snapshot;
}

/**
 * Writing kept copies changes the listing's basis, which would have the next command work out all rows again. It gives
 * the new basis where the rows fit that too, and else the old one.
 */
async function keepingBasis({ store }: Context, snapshot: Snapshot, write: () => Promise<void>): Promise<string> {
  const { listing } = store;
  const { catalog, refreshed } = snapshot;
  const before = refreshed.state?.basis ?? '';
  const wasCurrent = listing !== undefined && before === (await basisOf(refreshed.survey, listing));
  await write();
  // A session whose original vanished before it was kept has no row yet.
  const listed = new Set(catalog.entries.map(({ key }) => key));
  const areAllListed = [...(catalog.kept?.keys() ?? [])].every((key) => listed.has(key));
  return wasCurrent && areAllListed ? basisOf(refreshed.survey, listing) : before;
}

async function update(context: Context, snapshot: Snapshot, entries: Entry[]): Promise<void> {
  const { store } = context;
  const { catalog, states } = snapshot;
  const isFirst = await isNothingStored(context, snapshot);
  await purge(context, catalog, states);

  const byKey = new Map(catalog.entries.map((entry) => [entry.key, entry]));
  function onKept(key: string, state: KeptState): void {
    const entry = byKey.get(key);
    const isNewLoss = state.exceedsSource && !catalog.kept?.get(key)?.exceedsSource;
    if (entry && isNewLoss) catalog.warnings.push(lossNotice(entry));
    catalog.kept?.set(key, state);
    if (entry) entry.kept = state;
  }
  const { keepConversations } = await import('./keep.js');
  const keep = (deltas?: Map<string, Delta | undefined>): Promise<void> =>
    keepConversations(store, findUnkept(context, snapshot, deltas), catalog.kept ?? new Map(), onKept);

  // First what an interrupted sync left unkept, before the index moves on.
  await keep();
  await applyNewMasking(context, snapshot, onKept);
  const stale = findStale(entries, states);
  if (stale.length > 0) {
    const { updateIndex } = await import('./update-index.js');
    snapshot.unindexed = await updateIndex(context, stale, states, keep);
  }
  if (!(await store.index.isSettled())) await store.index.settle();
  snapshot.updated = stale.length - findStale(stale, states).length;
  if (isFirst && snapshot.updated > 0) catalog.warnings.push(firstSyncNotice(context));
}

async function isNothingStored({ config, store }: Context, { catalog, states, refreshed }: Snapshot): Promise<boolean> {
  if ((config.keep ? catalog.kept : states)?.size !== 0) return false;
  if (!catalog.keys || !store.listing) return true;
  // The sessions that are not pending were stored by an earlier sync.
  return (await refreshed.sessions.count({ isUnreadable: false })) <= catalog.entries.length;
}

/** Leaves nothing in the store that only earlier masking rules have seen. */
async function applyNewMasking(
  { store, onProgress }: Context,
  { catalog, states }: Snapshot,
  onKept: OnKept,
): Promise<void> {
  const outdatedIn = (stored: Map<string, { revision: string }>): string[] =>
    [...stored].flatMap(([key, { revision }]) => (isFromThisPipeline(revision) ? [] : key));
  const copies = findUndermasked(catalog);
  const indexed = outdatedIn(states);
  if (copies.size === 0 && indexed.length === 0) return;

  onProgress?.({ stage: 'Masking stored text again' });
  await (await import('./remask.js')).maskKeptAgain(store, copies, onKept);
  // Only damaged copies were left, and those wait for a rebuild.
  if (indexed.length === 0 && findUndermasked(catalog).size === copies.size) return;
  await store.index.remove(indexed);
  await store.catalog.remove(outdatedIn(catalog.stored));
  for (const key of indexed) states.delete(key);
  await store.scrub();
}

function firstSyncNotice({ config, conferHome }: Context): string {
  const stored = `Confer now stores the text of your conversations, with secrets masked, in ${conferHome}.`;
  const kept = config.keep
    ? ' It keeps them after the agents delete theirs; `confer config set keep false` turns that off.'
    : '';
  return `${stored}${kept} \`confer storage\` shows what is stored.`;
}
