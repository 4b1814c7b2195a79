import type { Json } from '@confer/protocol';
import type { IndexedMessage, StoredMessage } from '@confer/store';
import type { Original } from '../catalog/entry.js';
import type { Losses } from '../conversation/losses.js';
import { type Resume, readOriginal } from '../conversation/original.js';
import { fileTag } from '../search/files.js';
import { wordsOf } from '../search/words.js';

export interface Outcome {
  resumed?: boolean;
  losses?: Losses;
  checkpoint?: Json;
}

/** A conversation ready for the index, followed by how its read went. */
export type Indexable = AsyncGenerator<IndexedMessage, Outcome>;

export async function* indexableOriginal(original: Original, resume?: Resume): Indexable {
  const reading = readOriginal(original, { resume });
  yield* indexable(reading.messages);
  return { resumed: reading.resumed, losses: reading.losses, checkpoint: reading.report.checkpoint };
}

export async function* indexable(messages: AsyncIterable<StoredMessage>): Indexable {
  for await (const { index, role, text, timestamp, tools, paths, offset, flagged } of messages) {
    yield {
      index,
      role,
      text,
      timestamp,
      tools,
      paths,
      offset,
      flagged,
      words: wordsOf(text),
      tags: paths.map(fileTag),
    };
  }
  return {};
}
