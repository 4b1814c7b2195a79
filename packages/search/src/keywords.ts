// A query is read twice. Its terms say what an exact match is. Its keywords say what it is about: they rank the
// matches, and find the closest sessions. Keywords are finer than terms, and leave out the stop words.
import { fold } from './fold.js';
import { isStopWord } from './stop-words.js';
import { parseTerms, type Term, termOf } from './terms.js';
import { addWords, isUnspaced, MAX_FRAGMENT_LENGTH, tokensOf } from './words.js';

const MAX_KEYWORDS = 64;
const HANGUL = /^[\uac00-\ud7a3]/;

/** In the query's order, each once. A quoted phrase is one keyword, whatever its words. */
export function keywordsOf(query: string): Term[] {
  const keywords = parseTerms(query).flatMap((term) => (term.isQuoted ? term : wordsIn(term.typed).map(termOf)));
  const distinct = new Map<string, Term>();
  for (const keyword of keywords) {
    if (keyword.isQuoted || !distinct.has(keyword.stem)) distinct.set(keyword.stem, keyword);
  }
  return [...distinct.values()].slice(0, MAX_KEYWORDS);
}

/** Where `RabbitMQ` is among some of a query's keywords, its parts `rabbit` and `mq` say nothing more. */
export function withoutParts(keywords: readonly string[], query: string): string[] {
  const tokens = tokensOf(fold(query).plain).filter((token) => !isUnspaced(token));
  const split = tokens.map((token) => addWords(token));
  const typed = new Set(split.map(([whole]) => whole));
  const parts = new Set(split.flatMap(([whole = '', ...own]) => (keywords.includes(whole) ? own : [])));
  return keywords.filter((keyword) => typed.has(keyword) || !parts.has(keyword));
}

function wordsIn(typed: string): string[] {
  const words = tokensOf(fold(typed).plain).flatMap((token) => {
    if (isUnspaced(token)) return splitUnspaced(token);
    return token.length > MAX_FRAGMENT_LENGTH ? token.toLowerCase() : addWords(token);
  });
  return words.filter((word) => !isStopWord(word));
}

/** Chinese and Japanese are split by the platform's dictionary. Korean glues endings to words, so it gets pairs. */
function splitUnspaced(run: string): string[] {
  if (HANGUL.test(run)) return addWords(run);
  const words: string[] = [];
  // The dictionary gives the words that it lacks character by character, and one character means too little.
  let unknown = '';
  for (const { segment } of new Intl.Segmenter('zh', { granularity: 'word' }).segment(run)) {
    if (segment.length === 1 && !isStopWord(segment)) {
      unknown += segment;
      continue;
    }
    if (unknown) addWords(unknown, words);
    unknown = '';
    words.push(segment);
  }
  return unknown ? addWords(unknown, words) : words;
}
