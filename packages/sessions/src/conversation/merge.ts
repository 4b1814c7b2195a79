import type { FoldedMessage } from '@confer/adapter-kit';
import { continues, type Evidence, paragraphsOf, reconcile } from './reconcile.js';

export interface Merge {
  /** What was kept or pushed earlier, from the index on at which `source` starts. */
  copy: AsyncIterable<FoldedMessage>;
  source: AsyncIterable<FoldedMessage>;
  /** Asked for only if the two differ, once the source has been read to its end. */
  evidence(): Evidence | Promise<Evidence>;
  mask?: Evidence['mask'];
  /** The turn that both have just ahead of these. */
  before?: FoldedMessage;
  /** The copy is no more than an earlier reader's view of the source, so the source may correct it. */
  isFromOlderReader?: boolean;
  /** Told how many messages only the copy had. */
  onRestored(count: number): void;
}

/**
 * The source's messages, with those of the copy that it has lost. Usually the source only goes on where the copy
 * ends, and that streams. From a first difference on, both are held in memory.
 */
export async function* mergeWithCopy(merge: Merge): AsyncGenerator<FoldedMessage> {
  const { mask, isFromOlderReader, onRestored } = merge;
  const copy = merge.copy[Symbol.asyncIterator]();
  let { before } = merge;
  let expected = await copy.next();
  const kept: FoldedMessage[] = [];
  const read: FoldedMessage[] = [];

  for await (const message of merge.source) {
    if (read.length > 0) {
      read.push(message);
      continue;
    }
    if (!expected.done) {
      const current = expected.value;
      expected = await copy.next();
      const isSame = continues(message, current, { mask }) && message.timestamp === current.timestamp;
      // Only the copy's last turn can have grown. Any other that is longer has swallowed a later one.
      const hasGrown = (mask?.(message.text) ?? message.text).length > current.text.length;
      if (!isSame || (hasGrown && !expected.done)) {
        kept.push(current);
        read.push(message);
        continue;
      }
    }
    before = message;
    yield message;
  }
  for (; !expected.done; expected = await copy.next()) kept.push(expected.value);
  if (kept.length === 0) return;

  const evidence = { ...(await merge.evidence()), mask };
  const isCorrection = isFromOlderReader && !evidence.hasLosses && spans(read, kept, before !== undefined);
  const { messages, restored } = isCorrection
    ? { messages: read, restored: 0 }
    : reconcile(kept, read, evidence, before);
  onRestored(restored);
  const first = before ? before.index + 1 : 0;
  for (const [at, message] of messages.entries()) yield { ...message, index: first + at };
}

/** Whether the source still reaches from the copy's first reply to its last turn. */
function spans(read: readonly FoldedMessage[], kept: readonly FoldedMessage[], sharesStart: boolean): boolean {
  const holds = (paragraph: string | undefined): boolean =>
    paragraph !== undefined && read.some(({ text }) => text.includes(paragraph));
  const inOrder = (first: FoldedMessage | undefined, second: FoldedMessage | undefined): boolean =>
    Boolean(first?.timestamp && second?.timestamp && first.timestamp <= second.timestamp);

  // The first prompt is no guide: injected text that was taken for one is the commonest thing to be corrected.
  const reply = kept.find(({ role }) => role === 'assistant') ?? kept[0];
  const hasStart = sharesStart || inOrder(read[0], reply) || holds(paragraphsOf(reply?.text ?? '')[0]);
  const last = kept.at(-1);
  const hasEnd = inOrder(last, read.at(-1)) || (!last?.timestamp && holds(paragraphsOf(last?.text ?? '').at(-1)));
  const endsAlike = last?.role === read.at(-1)?.role && Boolean(last?.text && read.at(-1)?.text.endsWith(last.text));
  return hasStart && (hasEnd || endsAlike);
}
