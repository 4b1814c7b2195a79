// The index is where a source and its kept copy are merged. Keeping then only copies the index, whose file may be
// thrown away at any time, to a durable one.
import { MASKING_VERSION } from '@confer/masking';
import type { IndexState, KeptState, SessionFacts, Store } from '@confer/store';
import { storedMessages } from '@confer/store/internal';
import { isFromThisPipeline } from '../catalog/revision.js';
import { keptBatch, type OnKept } from './batch.js';

/** Since the revision `since`, a conversation changed only from the message `from` on. */
export interface Delta {
  since: string;
  from: number;
}

export interface Due {
  key: string;
  facts: SessionFacts;
  indexed: IndexState;
  delta?: Delta;
}

/** Copies conversations from the index to the kept ones. */
export async function keepConversations(
  store: Store,
  due: readonly Due[],
  states: ReadonlyMap<string, KeptState>,
  onKept: OnKept,
): Promise<void> {
  const batch = keptBatch(store, onKept);
  const bookmarks = due.length > 0 ? await store.index.notes(due.map(({ key }) => key)) : undefined;
  for (const { key, facts, indexed, delta } of due) {
    const { revision, total, characters, exceedsSource } = indexed;
    const kept = states.get(key);
    const from = delta !== undefined && delta.since === kept?.revision ? delta.from : 0;
    // Text that exists nowhere else may be moving to other rows, so an interrupted write must not leave half.
    const inOneWrite = kept !== undefined && exceedsSource === true;
    for await (const message of storedMessages(store.index, key, from, total)) {
      await batch.add(key, message, { inOneWrite });
    }
    const masking = isFromThisPipeline(revision) ? MASKING_VERSION : undefined;
    batch.end(
      key,
      { revision, total, characters, exceedsSource, masking },
      { ...facts, usage: bookmarks?.get(key)?.usage },
    );
  }
  await batch.flush();
}
