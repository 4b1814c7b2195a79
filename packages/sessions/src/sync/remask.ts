import { failedWith } from '@confer/host';
import { MASKING_VERSION } from '@confer/masking';
import type { KeptState, Store, StoredMessage } from '@confer/store';
import { storedMessages } from '@confer/store/internal';
import { maskFacts, maskMessage } from '../conversation/kept.js';
import { maskUsage } from '../usage/saved.js';
import { keptBatch, type OnKept } from './batch.js';

/** Puts kept copies through today's masking rules, in place. */
export async function maskKeptAgain(
  store: Store,
  copies: ReadonlyMap<string, KeptState>,
  onKept: OnKept,
): Promise<void> {
  const batch = keptBatch(store, onKept);
  // A damaged copy is passed over here. Whoever reads it says so, and `sync --rebuild` mends it.
  const notes = await store.kept.notes([...copies.keys()], () => undefined);
  for (const [key, state] of copies) {
    const facts = notes.get(key);
    const masked = facts && (await maskMessages(store, key, state.total));
    if (!masked) continue;
    for (const message of masked.changed) await batch.add(key, message);
    const note = { ...maskFacts(facts), usage: facts.usage && maskUsage(facts.usage) };
    batch.end(key, { ...state, characters: masked.characters, masking: MASKING_VERSION }, note);
  }
  await batch.flush();
}

async function maskMessages(
  store: Store,
  key: string,
  total: number,
): Promise<{ changed: StoredMessage[]; characters: number } | undefined> {
  const changed: StoredMessage[] = [];
  let characters = 0;
  try {
    for await (const message of storedMessages(store.kept, key, 0, total)) {
      const masked = maskMessage(message);
      if (masked !== message) changed.push(masked);
      characters += masked.text.length;
    }
  } catch (error) {
    if (failedWith(error, 'unavailable')) return undefined;
    throw error;
  }
  return { changed, characters };
}
