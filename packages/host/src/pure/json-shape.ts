// Parsed JSON can take twenty times the memory of its text: "{}," is three bytes, and an object is about sixty.
// So a stranger's JSON is measured first, which takes one pass over the text and no memory.
import { MAX_NESTING } from './json.js';

/** About what one parsed object, list or field takes. */
const BYTES_PER_VALUE = 64;

export interface JsonShape {
  depth: number;
  /** Every object, list, text, number and constant, at any depth. */
  values: number;
  /** An estimate of what the text and its parsed value take together. */
  memoryBytes: number;
}

/** Exact for JSON. For any other text, it covers at least what a parser builds before it gives up. */
export function measureJson(text: string): JsonShape {
  let depth = 0;
  let deepest = 0;
  let values = 1;
  let isEmpty = false;
  for (let at = 0; at < text.length; at++) {
    const character = text.charAt(at);
    if (character <= ' ') continue;
    const opens = character === '[' || character === '{';
    const closes = character === ']' || character === '}';
    const startsFirstItem = isEmpty && !closes;
    if (startsFirstItem || character === ',') values++;
    if (opens) deepest = Math.max(deepest, ++depth);
    if (closes) depth--;
    if (character === '"') at = closingQuote(text, at);
    isEmpty = opens;
  }
  return { depth: deepest, values, memoryBytes: text.length * 4 + values * BYTES_PER_VALUE };
}

/** The limit that a shape is past, in words that go on from its name, as in "a body ...". */
export function exceededLimit({ depth, values }: JsonShape, maxValues: number): string | undefined {
  if (depth > MAX_NESTING) return `may be nested at most ${MAX_NESTING} levels deep`;
  if (values > maxValues) return `may hold at most ${maxValues} values`;
  return undefined;
}

function closingQuote(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text[at - backslashes - 1] === '\\') backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return text.length;
}
