import type { Message } from '@confer/protocol';
import { fold, originalOffset } from './fold.js';
import { keywordsOf } from './keywords.js';
import { textsOf } from './query.js';
import { wholeMatches } from './terms.js';

const MAX_PLACES_PER_KEYWORD = 20;

export interface Passage {
  index: number;
  text: string;
}

/**
 * The passages that best match a question, at most one for each message, in conversation order.
 * Its keywords match as in a search, and a rare one counts for more. Nothing is indexed or stored.
 */
export function findPassages(messages: readonly Message[], question: string, limit: number, length: number): Passage[] {
  const keywords = keywordsOf(question);
  const found = messages.map((message) => {
    const text = fold(textsOf(message).join('\n'));
    const places = keywords.map((keyword) =>
      wholeMatches(keyword, text, MAX_PLACES_PER_KEYWORD).map(({ start }) => originalOffset(text, start)),
    );
    return { index: message.index, text: text.original, places };
  });
  const weights = keywords.map((_, at) => {
    const holders = found.filter(({ places }) => places[at]?.length).length;
    return Math.log(1 + messages.length / Math.max(1, holders));
  });

  const scored = found.flatMap(({ index, text, places }) => {
    const stretches = places.flat().map((place) => {
      const start = Math.max(0, Math.min(place - Math.floor(length / 2), text.length - length));
      // A keyword that is all over the message says less about where to look in it.
      const shares = places.map((own, at) =>
        own.some((other) => other >= start && other < start + length) ? (weights[at] ?? 0) * (1 + 1 / own.length) : 0,
      );
      return { start, score: shares.reduce((sum, share) => sum + share, 0) };
    });
    const [best] = stretches.sort((a, b) => b.score - a.score);
    return best ? { index, text: stretchOf(text, best.start, length), score: best.score } : [];
  });
  const best = scored.sort((a, b) => b.score - a.score).slice(0, limit);
  return best.sort((a, b) => a.index - b.index).map(({ index, text }) => ({ index, text }));
}

function stretchOf(text: string, start: number, length: number): string {
  const [before, after] = [start > 0 ? '…' : '', start + length < text.length ? '…' : ''];
  return `${before}${text.slice(start, start + length)}${after}`.toWellFormed();
}
