import type { Json, SavedUsage } from '@confer/protocol';
import { fileTag, wordsOf } from '@confer/search';
import type { IndexedMessage, StoredMessage } from '@confer/store';
import { storedFields } from '@confer/store/internal';
import type { Losses } from '../conversation/losses.js';
import type { Reading } from '../conversation/original.js';
import type { WholeReading } from '../conversation/whole.js';
import { toSavedUsage } from '../usage/saved.js';

export interface Outcome {
  resumed?: boolean;
  losses?: Losses;
  checkpoint?: Json;
  exceedsSource?: boolean;
  /** The calls in what was read. */
  usage?: SavedUsage;
}

/** A conversation ready for the index, followed by how its read went. */
export type Indexable = AsyncGenerator<IndexedMessage, Outcome>;

export async function* indexableReading(reading: Reading & Partial<WholeReading>): Indexable {
  yield* indexable(reading.messages);
  const { resumed, losses, restored = 0, copyFailure, report } = reading;
  if (copyFailure) throw copyFailure;
  const usage = toSavedUsage(report.calls);
  // A read that resumed here would go on from the source's own last message, which may not be the last one.
  if (restored > 0) return { losses, usage, exceedsSource: true };
  return { resumed, losses, usage, checkpoint: report.checkpoint };
}

export async function* indexable(messages: AsyncIterable<StoredMessage>): Indexable {
  for await (const message of messages) {
    yield Object.assign(storedFields(message), { words: wordsOf(message.text), tags: message.paths.map(fileTag) });
  }
  return {};
}
