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
  /** Wherever the term matches, each of these is inside some indexed word. */
  fragments: string[];
  /** For a term that the index decides alone: how a word that holds the one fragment matches, if it does. */
  judge?(word: string): 'whole' | 'part' | undefined;
  /** The first whole match, or else the first of any kind. */
  find(text: Folded): Span | undefined;
}

/** Splits a query at white space, keeping "quoted words" together. A quote without a partner is ignored. */
export function parseTerms(query: string): Term[] {
  const pieces = query.replace(/[“”]/g, '"').matchAll(/(?<!\S)"([^"]*[^\s"][^"]*)"|\S+/g);
  return [...pieces].flatMap(([piece, phrase]) => {
    const { lower } = fold(phrase?.trim() ?? trimmed(piece));
    if (lower.trim() === '') return [];
    const isWord = tokensOf(lower)[0] === lower && lower.length <= MAX_FRAGMENT_LENGTH && !isUnspaced(lower);
    return isWord ? wordTerm(lower, phrase === undefined) : literalTerm(lower);
  });
}

/** Sentence punctuation, wildcards and stray brackets around a word are not what is looked for. */
function trimmed(piece: string): string {
  let core = piece.replace(/^["'`*]+|["'`*.,;:!?]+$/g, '');
  if (!/[)\]}]/.test(core)) core = core.replace(/^[([{]+|[([{]+$/g, '');
  if (!/[([{]/.test(core)) core = core.replace(/[)\]}]+$/, '');
  return core || piece;
}

function wordTerm(text: string, withForms: boolean): Term {
  const stem = withForms && /^[a-z]{3,}$/.test(text) ? stemmer(text) : undefined;
  // A stem's last letter is not always in its forms: "happi" for happy, "hope" for hoping.
  let root = stem === undefined ? text : stem.length > 3 ? stem.replace(/[iel]$/, '') : stem;
  while (!text.startsWith(root)) root = root.slice(0, -1);
  const isForm = (word: string): boolean =>
    word === text || (stem !== undefined && word.startsWith(root) && stemmer(word) === stem);

  return {
    fragments: [root],
    judge: (word) => (isForm(word) ? 'whole' : word.includes(text) ? 'part' : undefined),
    find({ plain, lower }) {
      for (let at = lower.indexOf(root), end = 0; at >= 0; at = lower.indexOf(root, end)) {
        let start = at;
        while (isInWord(lower, start - 1)) start--;
        for (end = at + root.length; isInWord(lower, end); ) end++;
        if (addWords(plain.slice(start, end)).some(isForm)) return { start, end, whole: true };
      }
      const start = lower.indexOf(text);
      return start < 0 ? undefined : { start, end: start + text.length, whole: false };
    },
  };
}

/** A phrase, a path, a flag or a run of Chinese: its words in order, with anything but letters between them. */
function literalTerm(text: string): Term {
  const tokens = tokensOf(text);
  const fragments = tokens.flatMap((token) =>
    isUnspaced(token) ? addWords(token) : token.slice(0, MAX_FRAGMENT_LENGTH),
  );
  const exactly = new RegExp(escapeRegExp(text).replace(/\s+/g, '\\s+'), 'g');
  const lead = text.slice(0, text.indexOf(tokens[0] ?? ''));
  const tail = text.slice(text.lastIndexOf(tokens.at(-1) ?? '') + (tokens.at(-1)?.length ?? 0));
  const gap = String.raw`[\s!-/:-@[-\x60{-~\u2010-\u2027\u3001\u3002]{1,40}`;
  const loosely =
    tokens.length > 1 ? [new RegExp(escapeRegExp(lead) + tokens.join(gap) + escapeRegExp(tail), 'g')] : [];

  return {
    fragments: [...new Set(fragments)],
    judge: tokens[0] === text && isUnspaced(text) && text.length <= 2 ? () => 'whole' : undefined,
    find({ lower }) {
      let part: Span | undefined;
      for (const pattern of [exactly, ...loosely]) {
        for (const { 0: found, index: start } of lower.matchAll(pattern)) {
          const end = start + found.length;
          const splitsWord = (at: number): boolean => isInWord(lower, at - 1) && isInWord(lower, at);
          if (!splitsWord(start) && !splitsWord(end)) return { start, end, whole: true };
          if (pattern === exactly) part ??= { start, end, whole: false };
        }
      }
      return part;
    },
  };
}
