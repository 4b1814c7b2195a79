// A word that no session holds may be a slip, or the start of a longer word. Short words are left alone: nearly every
// one is a letter away from some other. For the same reason the first letter must be right.
import type { Index } from './corpus.js';
import { isStopWord } from './stop-words.js';
import { type Term, termOf } from './terms.js';

const SHORTEST_WITH_ONE_SLIP = 5;
const SHORTEST_WITH_TWO_SLIPS = 9;
const MAX_WORDS_PER_PIECE = 20_000;
const MAX_NEIGHBOURS = 8;
/** Another digit makes another thing, as TS2339 is not TS2338. */
const ONLY_LETTERS = /^[a-z\u0370-\u052f]+$/;

export function mayBeMisspelt({ text, isQuoted, judge }: Term): boolean {
  return !isQuoted && judge !== undefined && text.length >= SHORTEST_WITH_ONE_SLIP && ONLY_LETTERS.test(text);
}

/** The indexed words that a term may have been meant as, nearest first. */
export async function nearWords(index: Index, term: Term): Promise<Term[]> {
  const { text } = term;
  if (!mayBeMisspelt(term)) return [];
  const allowed = text.length < SHORTEST_WITH_TWO_SLIPS ? 1 : 2;

  const distances = new Map<string, number>();
  for (const piece of piecesOf(text, allowed)) {
    for (const word of await index.wordsContaining(piece, MAX_WORDS_PER_PIECE)) {
      if (word[0] !== text[0] || distances.has(word)) continue;
      distances.set(word, distanceTo(word, text, allowed));
    }
  }
  const near = [...distances].filter(([word, distance]) => distance <= allowed && !isStopWord(word));
  near.sort(([a, ofA], [b, ofB]) => ofA - ofB || a.length - b.length || (a < b ? -1 : 1));
  return near.slice(0, MAX_NEIGHBOURS).map(([word]) => termOf(word));
}

/** One slip can spoil only one piece, as a letter is left between them. So a near word holds at least one. */
function piecesOf(text: string, slips: number): string[] {
  const length = Math.floor((text.length - slips) / (slips + 1));
  return Array.from({ length: slips + 1 }, (_, at) => text.slice(at * (length + 1), at * (length + 1) + length));
}

/** An ending is no slip: "migrtion" is one away from "migrations". */
function distanceTo(word: string, typed: string, allowed: number): number {
  if (word.startsWith(typed)) return allowed;
  const forms = [word, word.replace(/s$/, ''), word.replace(/d$/, ''), word.replace(/(?:es|ed|ing)$/, '')];
  const comparable = forms.filter((form) => Math.abs(form.length - typed.length) <= allowed);
  return Math.min(...comparable.map((form) => slipsBetween(form, typed, allowed)));
}

/** A slip is a letter added, left out or replaced, or two that are swapped. Infinity for more than `allowed`. */
function slipsBetween(a: string, b: string, allowed: number): number {
  if (a === b) return 0;
  if (allowed === 0) return Infinity;
  let same = 0;
  while (a[same] === b[same]) same++;
  const after = (ofA: number, ofB: number): number =>
    1 + slipsBetween(a.slice(same + ofA), b.slice(same + ofB), allowed - 1);
  const isSwap = a[same] === b[same + 1] && a[same + 1] === b[same];
  return Math.min(after(1, 0), after(0, 1), after(1, 1), isSwap ? after(2, 2) : Infinity);
}
