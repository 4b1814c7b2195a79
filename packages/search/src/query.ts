import type { FoldedMessage } from '@confer/adapter-kit';
import { ConferError } from '@confer/protocol';
import type { CorpusSession } from './corpus.js';
import { type Folded, fold } from './fold.js';
import { type Excerpt, excerptOf, type Rarity } from './snippets.js';
import { findTerm, parseTerms, type Term } from './terms.js';

const MAX_TERMS = 64;

export interface Verdict {
  /** Every term matched as a whole word. */
  whole: boolean;
  excerpt(rarity: Rarity): Excerpt;
}

/** One question to put to each message. `test` is the authority; the index only saves asking it of most. */
export interface Query {
  /** A matching message holds all of these terms, none of `excluded` as a whole word, and one of these tags. */
  terms: Term[];
  excluded: Term[];
  tags?: string[];
  /** Whether the three above say all that `test` does. */
  isPlain: boolean;
  test(
    message: Pick<FoldedMessage, 'text' | 'details' | 'paths' | 'changedPaths' | 'tools'>,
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
  return termQuery(terms, excluded);
}

export function termQuery(terms: Term[], excluded: Term[] = []): Query {
  return {
    terms,
    excluded,
    isPlain: true,
    test(message) {
      const texts = textsOf(message).map(fold);
      const partial = terms.filter((term) => !holdsWhole(texts, term));
      const holdsAll = partial.every((term) => texts.some((text) => term.findPart(text)));
      if (terms.length === 0 || !holdsAll || isExcluded(excluded, texts)) return undefined;
      return { whole: partial.length === 0, excerpt: (rarity) => excerptOf(texts, terms, rarity) };
    },
    concerns(text) {
      const folded = fold(text);
      return [...terms, ...excluded].some((term) => findTerm(term, folded));
    },
    limited: (_, tests) => tests(),
  };
}

export function excludedTerms(not: readonly string[]): Term[] {
  return not.flatMap((words) => parseTerms(/\S\s+\S/.test(words) ? `"${words.replaceAll('"', ' ')}"` : words));
}

export function isExcluded(excluded: Term[], texts: Folded[]): boolean {
  return excluded.some((term) => holdsWhole(texts, term));
}

/** A message's own text first, then that of its details. */
export function textsOf({ text, details = [] }: Pick<FoldedMessage, 'text' | 'details'>): string[] {
  return [text, ...details.map((detail) => detail.text)];
}

export function holdsWhole(texts: Folded[], term: Term): boolean {
  return texts.some((text) => findTerm(term, text)?.whole);
}
