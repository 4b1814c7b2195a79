import type { Message } from '@confer/protocol';
import { fold, originalOffset } from './fold.js';
import { textsOf } from './query.js';
import { findTerm, parseTerms } from './terms.js';

export interface Passage {
  index: number;
  text: string;
}

/**
 * The passages that best match some of `words`, at most one for each message, in conversation order.
 * Words match as in a search, and a rare one counts for more. Nothing is indexed or stored.
 */
export function findPassages(
  messages: readonly Message[],
  words: readonly string[],
  limit: number,
  length: number,
): Passage[] {
  const terms = words.flatMap(parseTerms);
  const found = messages.map((message) => {
    const text = fold(textsOf(message).join('\n'));
    const places = terms.map((term) => findTerm(term, text)).map((span) => span && originalOffset(text, span.start));
    return { index: message.index, text: text.original, places };
  });
  const weights = terms.map((_, at) =>
    Math.log(1 + messages.length / found.filter(({ places }) => places[at] !== undefined).length),
  );

  const scored = found.flatMap(({ index, text, places }) => {
    const hits = places.flatMap((place, at) => (place === undefined ? [] : { place, weight: weights[at] ?? 0 }));
    const rarest = hits.toSorted((a, b) => b.weight - a.weight)[0];
    if (!rarest) return [];
    const start = Math.max(0, Math.min(rarest.place - Math.floor(length / 2), text.length - length));
    const passage = `${start > 0 ? '…' : ''}${text.slice(start, start + length)}${start + length < text.length ? '…' : ''}`;
    return { index, text: passage.toWellFormed(), score: hits.reduce((sum, { weight }) => sum + weight, 0) };
  });
  const best = scored.sort((a, b) => b.score - a.score).slice(0, limit);
  return best.sort((a, b) => a.index - b.index).map(({ index, text }) => ({ index, text }));
}
