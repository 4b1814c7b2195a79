// A snippet shows why a message matched. It is the stretch around the rarest term that holds most of the others.
// Where that leaves a term out, it is two shorter stretches, the second around the rarest of those left out.
import { oneLine, shorten } from '@confer/host';
import type { SearchMatch } from '@confer/protocol';
import { type Folded, originalOffset } from './fold.js';
import { type Span, type Term, wholeMatches } from './terms.js';

const SNIPPET_LENGTH = 200;
/** The share of a stretch that comes before the place it is about. */
const LEAD = 0.3;
const MAX_PLACES_PER_TERM = 200;

export type Excerpt = Pick<SearchMatch, 'snippet' | 'matched' | 'inTool'>;

/** Higher for a rarer term, and 0 for a stop word. */
export type Rarity = (term: Term) => number;

interface Place extends Span {
  term: Term;
  text: Folded;
}

/** `texts` are a message's own, then those of its details. Terms that are in none of them are passed over. */
export function excerptOf(texts: Folded[], terms: readonly Term[], rarity: Rarity): Excerpt {
  // The first place of a single term is as good as any.
  const limit = terms.length > 1 ? MAX_PLACES_PER_TERM : 1;
  const places = terms.flatMap((term) => placesOf(term, texts, limit));
  const weighty = places.filter(({ term }) => rarity(term) > 0);
  const wanted = weighty.length > 0 ? weighty : places;
  if (wanted.length === 0) return { snippet: snippetAt(texts[0]?.original ?? '', 0), matched: [] };

  const single = [bestStretch(wanted, rarity, SNIPPET_LENGTH)];
  const double = lacking(wanted, single).length > 0 ? twoStretches(wanted, rarity) : single;
  const stretches = weightOf(double, rarity) > weightOf(single, rarity) ? double : single;
  stretches.sort(({ anchor: a }, { anchor: b }) => texts.indexOf(a.text) - texts.indexOf(b.text) || a.start - b.start);

  const shown = stretches.flatMap((stretch) => stretch.places);
  const matched = terms.flatMap((term) => [...shown, ...places].find((place) => place.term === term) ?? []);
  return {
    snippet: snippetOf(stretches.map(({ anchor }) => anchor)),
    matched: [...new Set(matched.map(asWritten))],
    inTool: [...shown, ...matched].some(({ text }) => text !== texts[0]) || undefined,
  };
}

/** One line of text around a place, starting at a space where there is one nearby. */
export function snippetAt(text: string, at: number, length = SNIPPET_LENGTH, lead = length * LEAD): string {
  const from = Math.max(0, at - lead);
  const before = from > 0 ? `…${text.slice(from, at).replace(/^\S{0,20}\s+|^[\udc00-\udfff]/, '')}` : text.slice(0, at);
  const isCut = at + length * 2 < text.length;
  const line = oneLine(`${before}${text.slice(at, at + length * 2)}${isCut ? '…' : ''}`);
  return shorten(line, length).toWellFormed();
}

function snippetOf([first, second]: Place[]): string {
  const around = ({ text, start }: Place, length: number, lead?: number): string =>
    snippetAt(text.original, originalOffset(text, start), length, lead);
  if (!first) return '';
  if (!second) return around(first, SNIPPET_LENGTH);
  const half = SNIPPET_LENGTH / 2;
  // Stretches that would overlap are shown as one.
  if (first.text === second.text && second.start - first.start < half)
    return around(first, SNIPPET_LENGTH, half * LEAD);
  return `${around(first, half - 1).replace(/…$/, '')}… ${around(second, half - 1).replace(/^…/, '')}`;
}

interface Stretch {
  anchor: Place;
  places: Place[];
}

function placesOf(term: Term, texts: Folded[], limit: number): Place[] {
  const places: Place[] = [];
  for (const text of texts) {
    if (places.length >= limit) break;
    for (const span of wholeMatches(term, text, limit)) places.push({ ...span, term, text });
  }
  if (places.length > 0) return places;
  for (const text of texts) {
    const span = term.findPart(text);
    if (span) return [{ ...span, term, text }];
  }
  return [];
}

function twoStretches(places: Place[], rarity: Rarity): Stretch[] {
  const first = bestStretch(places, rarity, SNIPPET_LENGTH / 2);
  const others = lacking(places, [first]);
  return others.length > 0 ? [first, bestStretch(others, rarity, SNIPPET_LENGTH / 2)] : [first];
}

/** There must be at least one place. */
function bestStretch(places: Place[], rarity: Rarity, length: number): Stretch {
  const [rarest] = termsAt(places).sort((a, b) => rarity(b) - rarity(a));
  const stretches: Stretch[] = [];
  for (const anchor of places.filter(({ term }) => term === rarest)) {
    // Less a little for the marks of what was cut.
    const [from, to] = [anchor.start - length * LEAD, anchor.start + length * (1 - LEAD) - 4];
    const near = places.filter(({ text, start, end }) => text === anchor.text && start >= from && end <= to);
    const stretch = { anchor, places: [anchor, ...near] };
    if (lacking(places, [stretch]).length === 0) return stretch;
    stretches.push(stretch);
  }
  return stretches.reduce((best, next) => (weightOf([next], rarity) > weightOf([best], rarity) ? next : best));
}

function weightOf(stretches: Stretch[], rarity: Rarity): number {
  const terms = termsAt(stretches.flatMap(({ places }) => places));
  return terms.reduce((sum, term) => sum + rarity(term), 0);
}

function lacking(places: Place[], stretches: Stretch[]): Place[] {
  const held = termsAt(stretches.flatMap((stretch) => stretch.places));
  return places.filter(({ term }) => !held.includes(term));
}

function termsAt(places: Place[]): Term[] {
  return [...new Set(places.map(({ term }) => term))];
}

function asWritten({ text, start, end }: Place): string {
  return shorten(text.original.slice(originalOffset(text, start), originalOffset(text, end)), SNIPPET_LENGTH);
}
