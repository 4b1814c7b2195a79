import { ConferError } from '@confer/protocol';
import type { IndexedMessage, IndexState, StoredMessage } from '@confer/store';
import type { Entry } from '../catalog/entry.js';
import type { Context } from '../context.js';
import { readOriginal } from '../conversation/original.js';
import { resumePoint, storedMessages } from '../conversation/stored.js';
import { fileTag } from '../search/files.js';
import { wordsOf } from '../search/words.js';
import { Batch } from './batch.js';
import type { Delta } from './keep.js';

/** Brings the index up to date for `entries`, and `states` with it. `committed` follows each commit. */
export async function updateIndex(
  context: Context,
  entries: readonly Entry[],
  states: Map<string, IndexState>,
  committed: (deltas: Map<string, Delta | undefined>) => Promise<void>,
): Promise<void> {
  const { store } = context;
  const deltas = new Map<string, Delta>();
  const batch = new Batch<IndexState, IndexedMessage>(store.index, async (changes) => {
    for (const { key, state } of changes) if (state) states.set(key, state);
    await committed(new Map(changes.map(({ key }) => [key, deltas.get(key)])));
  });

  async function update(entry: Entry): Promise<void> {
    const { key, revision, original } = entry;
    const earlier = states.get(key);
    const resume = original && (await resumePoint(store, entry, earlier));
    const reading = original && readOriginal(original, { resume });
    // Until its last change is written, nothing that the index holds of this session can be trusted.
    states.delete(key);
    let [total, characters] = [0, 0];
    for await (const message of reading?.messages ?? storedMessages(store.kept, key, 0, entry.kept?.total ?? 0)) {
      await batch.add(key, indexed(message));
      total = message.index + 1;
      characters += message.text.length;
    }
    if (reading?.resumed && resume && earlier) {
      characters += earlier.characters - resume.last.text.length;
      deltas.set(key, { since: earlier.revision, from: resume.last.index });
    }
    batch.end(key, {
      state: { revision, total, characters, losses: reading?.losses },
      checkpoint: reading?.report.checkpoint,
    });
  }

  for (const [done, entry] of entries.entries()) {
    context.onProgress?.({ stage: 'Indexing sessions', done, total: entries.length });
    try {
      await update(entry);
    } catch (error) {
      // A session that cannot be read stays out of the index; whoever needs it then reads it and says why not.
      if (!ConferError.is(error) || (error.code !== 'unreadable' && error.code !== 'timeout')) throw error;
      batch.drop(entry.key);
    }
  }
  await batch.flush();
}

function indexed(message: StoredMessage): IndexedMessage {
  return { ...message, words: wordsOf(message.text), tags: message.paths.map(fileTag) };
}
