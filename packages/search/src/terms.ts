import { escapeRegExp } from '@confer/host';
import { stemmer } from 'stemmer';
import { type Folded, fold } from './fold.js';
import { addWords, isInWord, isUnspaced, MAX_FRAGMENT_LENGTH, tokensOf } from './words.js';

/** Where a term lies in a folded text. It is `whole` unless it is only a part of a longer word. */
export interface Span {
  start: number;
  end: number;
  whole: boolean;
}

export interface Term {
  typed: string;
  /** Folded. */
  text: string;
  /** The same for terms that are forms of one word. */
  stem: string;
  isQuoted: boolean;
  /** Wherever the term matches, each of these is inside some indexed word. */
  fragments: string[];
  /** For a term that the index decides alone: how a word that holds the one fragment matches, if it does. */
  judge?(word: string): 'whole' | 'part' | undefined;
  /** Its whole matches. */
  findWhole(text: Folded): Iterable<Span>;
  /** Its first match of any kind. */
  findPart(text: Folded): Span | undefined;
}

type Matcher = Omit<Term, 'typed' | 'text' | 'isQuoted'>;

/** Splits a query at white space, keeping "quoted words" together. A quote without a partner is ignored. */
export function parseTerms(query: string): Term[] {
  const pieces = query.replace(/[“”]/g, '"').matchAll(/(?<!\S)"([^"]*[^\s"][^"]*)"|\S+/g);
  const terms = [...pieces].map(([piece, phrase]) => (phrase ? makeTerm(phrase.trim(), true) : termOf(trimmed(piece))));
  return terms.filter(({ text }) => text.trim() !== '');
}

export function termOf(typed: string): Term {
  return makeTerm(typed, false);
}

/** The first whole match, or else the first of any kind. */
export function findTerm(term: Term, text: Folded): Span | undefined {
  const [whole] = term.findWhole(text);
  return whole ?? term.findPart(text);
}

/** At most `limit` whole matches, in order. */
export function wholeMatches(term: Term, text: Folded, limit: number): Span[] {
  const spans = new Map<number, Span>();
  for (const span of term.findWhole(text)) {
    spans.set(span.start, span);
    if (spans.size === limit) break;
  }
  return [...spans.values()].sort((a, b) => a.start - b.start);
}

function makeTerm(typed: string, isQuoted: boolean): Term {
  const { lower: text } = fold(typed);
  const isWord = tokensOf(text)[0] === text && text.length <= MAX_FRAGMENT_LENGTH && !isUnspaced(text);
  return { typed, text, isQuoted, ...(isWord ? wordMatcher(text, !isQuoted) : literalMatcher(text)) };
}

/** Sentence punctuation, wildcards and stray brackets around a word are not what is looked for. */
function trimmed(piece: string): string {
  let core = piece.replace(/^["'`*]+|["'`*.,;:!?]+$/g, '');
  if (!/[)\]}]/.test(core)) core = core.replace(/^[([{]+|[([{]+$/g, '');
  if (!/[([{]/.test(core)) core = core.replace(/[)\]}]+$/, '');
  return core || piece;
}

function wordMatcher(text: string, withForms: boolean): Matcher {
  const stem = withForms && /^[a-z]{3,}$/.test(text) ? stemmer(text) : undefined;
  const root = stem === undefined ? text : rootOf(text, stem);
  const isForm = (word: string): boolean =>
    word === text || (stem !== undefined && word.startsWith(root) && stemmer(word) === stem);

  return {
    stem: stem ?? text,
    fragments: [root],
    judge(word) {
      if (isForm(word)) return 'whole';
      return word.includes(text) ? 'part' : undefined;
    },
    *findWhole({ plain, lower }) {
      for (let at = lower.indexOf(root), end = 0; at >= 0; at = lower.indexOf(root, end)) {
        let start = at;
        while (isInWord(lower, start - 1)) start--;
        for (end = at + root.length; isInWord(lower, end); ) end++;
        if (addWords(plain.slice(start, end)).some(isForm)) yield { start, end, whole: true };
      }
    },
    findPart({ lower }) {
      const start = lower.indexOf(text);
      return start < 0 ? undefined : { start, end: start + text.length, whole: false };
    },
  };
}

/** The start that a word shares with its other forms. */
function rootOf(word: string, stem: string): string {
  // A stem's last letter is not always in its forms: "happi" for happy, "hope" for hoping.
  let root = stem.length > 3 ? stem.replace(/[iel]$/, '') : stem;
  while (!word.startsWith(root)) root = root.slice(0, -1);
  return root;
}

/** A phrase, a path, a flag or a run of Chinese: its words in order, with anything but letters between them. */
function literalMatcher(text: string): Matcher {
  const tokens = tokensOf(text);
  const fragments = tokens.flatMap((token) =>
    isUnspaced(token) ? addWords(token) : token.slice(0, MAX_FRAGMENT_LENGTH),
  );
  const exactly = new RegExp(escapeRegExp(text).replace(/\s+/g, '\\s+'), 'g');
  const lead = text.slice(0, text.indexOf(tokens[0] ?? ''));
  const tail = text.slice(text.lastIndexOf(tokens.at(-1) ?? '') + (tokens.at(-1)?.length ?? 0));
  // Spaces and punctuation: that of ASCII, dashes and quotes, and the Chinese comma and full stop.
  const gap = String.raw`[\s!-/:-@[-\x60{-~\u2010-\u2027\u3001\u3002]{1,40}`;
  const loosely =
    tokens.length > 1 ? [new RegExp(escapeRegExp(lead) + tokens.join(gap) + escapeRegExp(tail), 'g')] : [];

  return {
    stem: text,
    fragments: [...new Set(fragments)],
    judge: tokens[0] === text && isUnspaced(text) && text.length <= 2 ? () => 'whole' : undefined,
    *findWhole({ lower }) {
      const splitsWord = (at: number): boolean => isInWord(lower, at - 1) && isInWord(lower, at);
      for (const pattern of [exactly, ...loosely]) {
        for (const { 0: found, index: start } of lower.matchAll(pattern)) {
          const end = start + found.length;
          if (!splitsWord(start) && !splitsWord(end)) yield { start, end, whole: true };
        }
      }
    },
    findPart({ lower }) {
      const [found] = lower.matchAll(exactly);
      return found && { start: found.index, end: found.index + found[0].length, whole: false };
    },
  };
}
