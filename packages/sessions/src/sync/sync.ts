import { ConferError, type SyncOutput } from '@confer/protocol';
import { count } from '@confer/protocol/internal';
import type { IndexState } from '@confer/store';
import type { Entry } from '../catalog/entry.js';
import { type Catalog, loadCatalog } from '../catalog/load.js';
import { isFromKept } from '../catalog/revision.js';
import { type Context, withRepair } from '../context.js';
import type { Delta, Due } from './keep.js';
import { purge, surplusOf } from './purge.js';

export interface Snapshot {
  catalog: Catalog;
  /** What the index holds. A session is current there when its revision is the same. */
  states: Map<string, IndexState>;
  generation: number;
  updated: number;
  /** Why the store could not be brought up to date. */
  failure?: ConferError;
}

/** Does a search's indexing ahead of time. Unlike a search, it fails when it cannot save. */
export async function syncSessions(context: Context, { rebuild }: { rebuild?: boolean }): Promise<SyncOutput> {
  if (rebuild) await context.store.discardDerived();
  const { catalog, states, updated, failure } = await withRepair(context, () => synchronize(context));
  if (failure) throw failure;
  const unread = staleOf(catalog.entries, states).length;
  const warnings = [
    ...catalog.warnings,
    ...(unread > 0 ? [`${count(unread, 'session')} could not be indexed; \`confer doctor\` says why`] : []),
  ];
  return {
    sessions: catalog.entries.length,
    updated,
    excluded: catalog.entries.filter((entry) => entry.excluded).length,
    warnings,
  };
}

/** Brings the store up to date as far as it can, for the sessions that `pick` chooses. When nothing changed, it only reads. */
export async function synchronize(context: Context, pick = (catalog: Catalog) => catalog.entries): Promise<Snapshot> {
  const { store } = context;
  let snapshot = await look(context);
  const { derived, kept } = surplusOf(context, snapshot.catalog, snapshot.states);
  const work = [derived, kept, staleOf(pick(snapshot.catalog), snapshot.states), dueOf(context, snapshot)];
  if (work.every(({ length }) => length === 0) && (await store.index.isSettled())) return snapshot;

  let began = false;
  try {
    context.onProgress?.({ stage: 'Waiting for another sync' });
    await store.exclusively(async (waited) => {
      began = true;
      if (waited || (await store.index.generation()) !== snapshot.generation) snapshot = await look(context);
      await update(context, snapshot, pick(snapshot.catalog));
      snapshot.generation = await store.index.generation();
    });
  } catch (error) {
    if (!ConferError.is(error) || error.code !== 'unavailable') throw error;
    // What was written before the failure, and what was not, is only known to the store.
    snapshot = { ...(began ? await look(context) : snapshot), failure: error };
  }
  return snapshot;
}

async function look(context: Context): Promise<Snapshot> {
  const catalog = await loadCatalog(context);
  const generation = await context.store.index.generation();
  return { catalog, generation, states: await context.store.index.states(), updated: 0 };
}

async function update(context: Context, snapshot: Snapshot, entries: Entry[]): Promise<void> {
  const { catalog, states } = snapshot;
  const isFirst = (context.config.keep ? catalog.kept : states)?.size === 0;
  await purge(context, catalog, states);

  const { keepConversations } = await import('./keep.js');
  const keep = async (deltas?: Map<string, Delta | undefined>): Promise<void> => {
    if (catalog.kept) await keepConversations(context, dueOf(context, snapshot, deltas), catalog.kept);
  };
  // First what an interrupted sync left unkept, before the index moves on.
  await keep();
  const stale = staleOf(entries, states);
  if (stale.length > 0) await (await import('./update-index.js')).updateIndex(context, stale, states, keep);
  if (!(await context.store.index.isSettled())) await context.store.index.settle();
  snapshot.updated = stale.length - staleOf(stale, states).length;
  if (isFirst && snapshot.updated > 0) catalog.warnings.push(firstSyncNotice(context));
}

function staleOf(entries: Entry[], states: Map<string, IndexState>): Entry[] {
  return entries.filter(
    ({ key, revision, excluded, facts }) => !excluded && !facts.unreadable && states.get(key)?.revision !== revision,
  );
}

/** The indexed conversations that are not yet kept as they are, among `deltas` where that is given. */
function dueOf({ config }: Context, { catalog, states }: Snapshot, deltas?: Map<string, Delta | undefined>): Due[] {
  if (!config.keep || !catalog.kept) return [];
  const due: Due[] = [];
  for (const key of (deltas ?? states).keys()) {
    const indexed = states.get(key);
    const kept = catalog.kept.get(key);
    if (!indexed || isFromKept(indexed.revision) || kept?.revision === indexed.revision) continue;
    const facts = catalog.stored.get(key)?.facts;
    if (facts) due.push({ key, facts, indexed, delta: deltas?.get(key) });
  }
  return due;
}

function firstSyncNotice({ config, conferHome }: Context): string {
  const stored = `Confer now stores the text of your conversations, with secrets masked, in ${conferHome}.`;
  const kept = config.keep
    ? ' It keeps them after the agents delete theirs; `confer config set keep false` turns that off.'
    : '';
  return `${stored}${kept} \`confer storage\` shows what is stored.`;
}
