import type { FoldedMessage } from '@confer/adapter-kit';
import { failedWith } from '@confer/host';
import { maskSecrets } from '@confer/masking';
import type { ConferError } from '@confer/protocol';
import type { KeptState, Store } from '@confer/store';
import type { Entry, Original } from '../catalog/entry.js';
import { revisionOf, sameReader, sameSource } from '../catalog/revision.js';
import { keptMessages } from './kept.js';
import { mergeWithCopy } from './merge.js';
import { type OriginalOptions, type Reading, readOriginal } from './original.js';

/** All but `messages` is known only once they have been read to the end. */
export interface WholeReading extends Reading {
  /** How many messages only the kept copy had. */
  restored: number;
  /** Why the kept copy could not be used. */
  copyFailure?: ConferError;
}

/** Reads an original, together with whatever it has lost since it was kept. */
export function readWhole(
  store: Store,
  { key, kept }: Pick<Entry, 'key' | 'kept'>,
  original: Original,
  options: OriginalOptions = {},
): WholeReading {
  const reading: WholeReading = Object.assign(readOriginal(original, options), { restored: 0 });
  if (!kept || !mayExceed(kept, original)) return reading;
  const source = reading.messages;

  async function* copy(): AsyncGenerator<FoldedMessage> {
    try {
      yield* keptMessages(store, key, kept);
    } catch (error) {
      if (!failedWith(error, 'unreadable')) throw error;
      reading.copyFailure = error;
    }
  }

  async function* messages(state: KeptState): AsyncGenerator<FoldedMessage> {
    const first = await source.next();
    async function* all(): AsyncGenerator<FoldedMessage> {
      if (!first.done) yield first.value;
      yield* source;
    }
    // A read resumes only where the source has merely grown.
    if (reading.resumed) return yield* all();
    yield* mergeWithCopy({
      copy: copy(),
      source: all(),
      evidence: () => ({ rewinds: reading.rewinds, hasLosses: reading.losses !== undefined }),
      mask: options.mask === false ? maskSecrets : undefined,
      isFromOlderReader: !state.exceedsSource && !sameReader(state.revision, revisionOf(original)),
      onRestored(count) {
        reading.restored = count;
      },
    });
  }
  reading.messages = messages(kept);
  return reading;
}

/** False where the copy is known to hold nothing that the source lacks. */
export function mayExceed({ exceedsSource, revision }: KeptState, original: Original): boolean {
  return exceedsSource === true || !sameSource(revision, revisionOf(original));
}
