import { ConferError, type SavedUsage } from '@confer/protocol';
import { type Damage, DerivedDataError, parseSessionKey, type Store, type StoredMessage } from '@confer/store';
import { storedMessages } from '@confer/store/internal';
import { type Catalog, loadCatalog } from '../catalog/load.js';
import { Survey } from '../catalog/survey.js';
import { type Context, withRepair } from '../context.js';
import { reconcile } from '../conversation/reconcile.js';

/**
 * Writes each damaged kept copy anew, from what can still be read of it and from the index. The sync that follows
 * adds what the original has. It gives a line on each thing that it did or could not do.
 */
export async function mendKept(context: Context): Promise<string[]> {
  const { store } = context;
  const { upkeep } = store;
  const findDamage = async (): Promise<Damage[]> => ((await upkeep?.verify()) ?? []).filter(({ isInKept }) => isInKept);
  let damage = await findDamage();
  if (!upkeep || damage.length === 0) return [];

  const notes: string[] = [];
  if (damage.some(({ key }) => key === undefined)) {
    const aside = await store.exclusively(() => upkeep.rebuildKept());
    notes.push(
      `the file of kept conversations was damaged, and what could be read of it is in a new one; the old one is ${aside}, which \`forget\` does not reach, so delete it once you miss nothing`,
    );
    damage = await findDamage();
  }
  const catalog = await withRepair(context, () => loadCatalog(new Survey(context)));
  await store.exclusively(async () => {
    for (const { key } of damage) {
      if (key !== undefined) notes.push(await mendOne(store, catalog, key, await upkeep.salvage(key)));
    }
  });
  return notes;
}

async function mendOne(store: Store, catalog: Catalog, key: string, salvaged: StoredMessage[]): Promise<string> {
  const { id } = parseSessionKey(key);
  const entry = catalog.entries.find((candidate) => candidate.key === key);
  const indexed = await indexedMessages(store, key);
  if (!entry?.original && indexed.length === 0) {
    return `the kept copy of session ${id} is damaged, and nothing is left to mend it from; restore the file from a backup, or remove the session with \`confer session forget ${id}\``;
  }

  const merged = reconcile(salvaged, indexed, { rewinds: [], hasLosses: false }).messages;
  const messages = merged.map((message, index) => ({ ...message, index }));
  const characters = messages.reduce((sum, { text }) => sum + text.length, 0);
  // No source has this revision, and no masking is claimed, so the next sync merges and masks it.
  const state = { revision: 'mended', total: messages.length, characters, exceedsSource: true };
  const { unreadable: _, ...note } = catalog.stored.get(key)?.facts ?? entry?.facts ?? { name: id, isTitled: false };
  await store.kept.write([{ key, messages, state, note: { ...note, usage: await salvagedUsage(store, key) } }]);
  return `mended the kept copy of session ${id}`;
}

async function salvagedUsage({ kept, index }: Store, key: string): Promise<SavedUsage | undefined> {
  const copy = (await kept.notes([key], () => undefined)).get(key);
  if (copy) return copy.usage;
  // An index that cannot be read has nothing to give, and is made again next.
  return (await index.notes([key]).catch(() => undefined))?.get(key)?.usage;
}

async function indexedMessages(store: Store, key: string): Promise<StoredMessage[]> {
  const messages: StoredMessage[] = [];
  try {
    const total = (await store.index.states([key])).get(key)?.total ?? 0;
    for await (const message of storedMessages(store.index, key, 0, total)) messages.push(message);
    return messages;
  } catch (error) {
    if (error instanceof DerivedDataError || ConferError.is(error)) return [];
    throw error;
  }
}
