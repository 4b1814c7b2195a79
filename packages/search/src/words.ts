// How text becomes the words of the index. A change here needs a new PIPELINE_VERSION.
import { lowerCase, stripAccents } from './fold.js';

/** Scripts that put no spaces between words, or glue particles to them. They are indexed as overlapping pairs. */
const UNSPACED = String.raw`\u3005\u3041-\u30fa\u30fc-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7a3\uf900-\ufaff`;
/** A longer token is indexed as overlapping pieces of this length, so any fragment half as long lies within one. */
const MAX_WORD_LENGTH = 64;
export const MAX_FRAGMENT_LENGTH = MAX_WORD_LENGTH / 2;

const NON_ASCII = /[^\0-\x7f]/;
const ASCII_TOKEN = /[A-Za-z\d]+/g;
const UNSPACED_START = new RegExp(`^[${UNSPACED}]`);
const INNER_CAPITAL = /[A-Z](?<=\w.)/;
const IDENTIFIER_PART = /[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*/g;

// Unicode classes take milliseconds to compile, which a search in ASCII need not pay.
let unicode: { token: RegExp; letter: RegExp } | undefined;
function unicodePatterns(): { token: RegExp; letter: RegExp } {
  const letter = String.raw`(?![${UNSPACED}\ufe00-\ufe0f\u{10000}-\u{10ffff}])[\p{L}\p{N}\p{M}]`;
  unicode ??= { token: new RegExp(`[${UNSPACED}]+|(?:${letter}){1,65536}`, 'gu'), letter: new RegExp(letter, 'u') };
  return unicode;
}

/** A text's words, with spaces between them. */
export function wordsOf(text: string): string {
  const plain = stripAccents(text);
  // In most text every token is its own word, and only the punctuation has to go.
  if (!NON_ASCII.test(plain) && !INNER_CAPITAL.test(plain) && !hasLongRun(plain))
    return plain.toLowerCase().replace(/[^a-z\d ]+/g, ' ');
  const words: string[] = [];
  for (const token of tokensOf(plain)) addWords(token, words);
  return words.join(' ');
}

function hasLongRun(text: string): boolean {
  for (let start = 0; start + MAX_WORD_LENGTH < text.length; ) {
    const space = text.lastIndexOf(' ', start + MAX_WORD_LENGTH);
    if (space < start) return true;
    start = space + 1;
  }
  return false;
}

/** The runs of letters and digits. Latin next to Chinese makes two. */
export function tokensOf(plain: string): string[] {
  return plain.match(NON_ASCII.test(plain) ? unicodePatterns().token : ASCII_TOKEN) ?? [];
}

/** Adds the words that one token is found by: itself, and the parts of a camelCase identifier. */
export function addWords(token: string, words: string[] = []): string[] {
  const lower = token.charCodeAt(0) < 0x80 && !NON_ASCII.test(token) ? token.toLowerCase() : lowerCase(token);
  if (isUnspaced(token)) {
    for (let at = 0; at < Math.max(1, token.length - 1); at++) words.push(token.slice(at, at + 2));
  } else if (token.length > MAX_WORD_LENGTH) {
    for (let at = 0; at < token.length - MAX_WORD_LENGTH; at += MAX_FRAGMENT_LENGTH)
      words.push(lower.slice(at, at + MAX_WORD_LENGTH));
    words.push(lower.slice(-MAX_WORD_LENGTH));
  } else {
    words.push(lower);
    const parts = lower !== token && INNER_CAPITAL.test(token) ? token.match(IDENTIFIER_PART) : null;
    if (parts && parts.length > 1) for (const part of parts) words.push(part.toLowerCase());
  }
  return words;
}

export function isUnspaced(token: string): boolean {
  return token.charCodeAt(0) >= 0x3005 && UNSPACED_START.test(token);
}

/** Whether the character at `at` is a letter or digit of a script that has spaces. */
export function isInWord(lower: string, at: number): boolean {
  const unit = lower.charCodeAt(at);
  if (unit >= 0x80) return unicodePatterns().letter.test(lower.charAt(at));
  return (unit >= 0x61 && unit <= 0x7a) || (unit >= 0x30 && unit <= 0x39);
}
