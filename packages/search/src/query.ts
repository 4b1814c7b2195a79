import type { FoldedMessage } from '@confer/adapter-kit';
import { oneLine, shorten } from '@confer/host';
import { ConferError, type SearchMatch } from '@confer/protocol';
import type { CorpusSession } from './corpus.js';
import { type Folded, fold, originalOffset } from './fold.js';
import { parseTerms, type Span, type Term } from './terms.js';

const MAX_TERMS = 64;
const SNIPPET_BEFORE = 60;
const SNIPPET_LENGTH = 200;

export type Excerpt = Pick<SearchMatch, 'snippet' | 'matched' | 'inTool'>;

export interface Verdict {
  /** Every term matched as a whole word. */
  whole: boolean;
  excerpt(): Excerpt;
}

/** One question to put to each message. `test` is the authority; the index only saves asking it of most. */
export interface Query {
  /** A matching message holds all of these terms, none of `excluded` as a whole word, and this tag. */
  terms: Term[];
  excluded: Term[];
  tag?: string;
  /** Whether the three above say all that `test` does. */
  isPlain: boolean;
  test(
    message: Pick<FoldedMessage, 'text' | 'details' | 'paths' | 'tools'>,
    session: Pick<CorpusSession, 'cwd'>,
  ): Verdict | undefined;
  /** Whether a tool's text could matter to `test`, so that the rest need be neither masked nor held. */
  concerns(text: string): boolean;
  /** Runs tests on this many characters, under the query's time limit if it has one. */
  limited<T>(characters: number, tests: () => T): T;
}

export function wordQuery(words: string, not: readonly string[]): Query {
  const terms = parseTerms(words);
  const excluded = excludedTerms(not);
  if (terms.length + excluded.length > MAX_TERMS)
    throw new ConferError('validation_error', `a search takes at most ${MAX_TERMS} words and phrases`);
  return {
    terms,
    excluded,
    isPlain: true,
    test(message) {
      const texts = textsOf(message).map(fold);
      const finds: { text: Folded; span: Span }[] = [];
      for (const term of terms) {
        const found = bestFind(term, texts);
        if (!found) return undefined;
        finds.push(found);
      }
      const [first] = finds;
      if (!first || isExcluded(excluded, texts)) return undefined;
      return {
        whole: finds.every(({ span }) => span.whole),
        excerpt() {
          const places = finds.map(({ text, span }) => [
            originalOffset(text, span.start),
            originalOffset(text, span.end),
          ]);
          const matched = finds.map(({ text }, at) =>
            shorten(text.original.slice(...(places[at] ?? [])), SNIPPET_LENGTH),
          );
          const start = Math.min(...places.flatMap(([from = 0], at) => (finds[at]?.text === first.text ? from : [])));
          return {
            snippet: snippetAt(first.text.original, start),
            matched: [...new Set(matched)],
            inTool: first.text !== texts[0] || undefined,
          };
        },
      };
    },
    concerns(text) {
      const folded = fold(text);
      return [...terms, ...excluded].some((term) => term.find(folded));
    },
    limited: (_, tests) => tests(),
  };
}

export function excludedTerms(not: readonly string[]): Term[] {
  return not.flatMap((words) => parseTerms(/\S\s+\S/.test(words) ? `"${words.replaceAll('"', ' ')}"` : words));
}

export function isExcluded(excluded: Term[], texts: Folded[]): boolean {
  return excluded.some((term) => bestFind(term, texts)?.span.whole);
}

/** A message's own text first, then that of its details. */
export function textsOf({ text, details = [] }: Pick<FoldedMessage, 'text' | 'details'>): string[] {
  return [text, ...details.map((detail) => detail.text)];
}

/** One line of text around a place, starting and ending at a space where there is one nearby. */
export function snippetAt(text: string, at: number): string {
  const from = Math.max(0, at - SNIPPET_BEFORE);
  const before = from > 0 ? `…${text.slice(from, at).replace(/^\S{0,20}\s+|^[\udc00-\udfff]/, '')}` : text.slice(0, at);
  const isCut = at + SNIPPET_LENGTH * 2 < text.length;
  const line = oneLine(`${before}${text.slice(at, at + SNIPPET_LENGTH * 2)}${isCut ? '…' : ''}`);
  return shorten(line, SNIPPET_LENGTH).toWellFormed();
}

function bestFind(term: Term, texts: Folded[]): { text: Folded; span: Span } | undefined {
  let part: { text: Folded; span: Span } | undefined;
  for (const text of texts) {
    const span = term.find(text);
    if (span?.whole) return { text, span };
    if (span) part ??= { text, span };
  }
  return part;
}
