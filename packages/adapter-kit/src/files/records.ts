// A line nearly always holds one record. When a writer dies before its newline, or two programs append at once,
// the next record lands on the same line. Such a line does not parse, and only then is it taken apart: whole records
// are peeled off its start and off its end, and whatever is left between them is one damaged piece.
import { parseObject } from '../events.js';
import type { Line } from './lines.js';

const [QUOTE, BACKSLASH, OPENING_BRACE, CLOSING_BRACE] = Buffer.from('"\\{}');
/** White space, the NULs that a crash leaves, and the bytes of a byte order mark. */
const PADDING = new Set(Buffer.from(' \t\r\0\ufeff'));
/** An object beside one of these is a value inside a damaged record, and no record of its own. */
const BEFORE_A_VALUE = new Set(Buffer.from(':,['));
const AFTER_A_VALUE = new Set(Buffer.from(',]}'));

/** A line, or a part of one. */
export interface Piece extends Line {
  /** Undefined when the piece is no JSON object. */
  value: Record<string, unknown> | undefined;
}

interface Span {
  start: number;
  end: number;
  value?: Record<string, unknown>;
}

/**
 * The records on a line, in order: one, unless several were joined.
 *
 * @example
 * for await (const lines of readLines(path)) {
 *   for (const { value } of lines.flatMap(parseLine)) console.log(value ?? 'damaged');
 * }
 */
export function parseLine(line: Line): Piece[] {
  const { bytes, offset, end, state } = line;
  const value = state === 'oversized' ? undefined : parseObject(bytes.toString());
  if (value || state === 'oversized') return [{ bytes, offset, end, state, value }];

  const spans = takeApart(line);
  // Counted from the line's end, because its bytes leave out a byte order mark.
  const firstByte = end - bytes.length - (state === 'whole' ? 1 : 0);
  return spans.map((span, index) => {
    const next = spans[index + 1];
    return {
      bytes: bytes.subarray(span.start, span.end),
      offset: index === 0 ? offset : firstByte + span.start,
      end: next ? firstByte + next.start : end,
      state,
      value: span.value,
    };
  });
}

/** `lines.flatMap(parseLine)`, without the cost of `flatMap`, which shows in a large history. */
export function parseLines(lines: readonly Line[]): Piece[] {
  const pieces: Piece[] = [];
  for (const line of lines) for (const piece of parseLine(line)) pieces.push(piece);
  return pieces;
}

function takeApart({ bytes, state }: Line): Span[] {
  const leading: Span[] = [];
  let start = skipPadding(bytes, 0, 1);
  for (let span = recordFrom(bytes, start); span; span = recordFrom(bytes, start)) {
    leading.push(span);
    start = skipPadding(bytes, span.end, 1);
  }
  if (start === bytes.length) return leading.length > 0 ? leading : [{ start: 0, end: bytes.length }];
  // The end of an unfinished line is still being written.
  if (state === 'unfinished') return [...leading, { start, end: bytes.length }];

  const trailing: Span[] = [];
  let last = skipPadding(bytes, bytes.length - 1, -1);
  for (let span = recordUpTo(bytes, last); span && span.start > start; span = recordUpTo(bytes, last)) {
    trailing.push(span);
    last = skipPadding(bytes, span.start - 1, -1);
  }
  return [...leading, { start, end: last + 1 }, ...trailing.reverse()];
}

function recordFrom(bytes: Buffer, start: number): Span | undefined {
  const last = bytes[start] === OPENING_BRACE ? matchingBrace(bytes, start, 1) : undefined;
  if (last === undefined || AFTER_A_VALUE.has(bytes[skipPadding(bytes, last + 1, 1)] ?? 0)) return undefined;
  return recordBetween(bytes, start, last + 1);
}

function recordUpTo(bytes: Buffer, last: number): Span | undefined {
  const start = bytes[last] === CLOSING_BRACE ? matchingBrace(bytes, last, -1) : undefined;
  if (start === undefined || BEFORE_A_VALUE.has(bytes[skipPadding(bytes, start - 1, -1)] ?? 0)) return undefined;
  return recordBetween(bytes, start, last + 1);
}

function recordBetween(bytes: Buffer, start: number, end: number): Span | undefined {
  const value = parseObject(bytes.toString('utf8', start, end));
  // Empty braces are more likely code in a string that was cut off.
  return value && Object.keys(value).length > 0 ? { start, end, value } : undefined;
}

/** Where the partner of the brace at `from` is, looking forwards or backwards. Braces in strings do not count. */
function matchingBrace(bytes: Buffer, from: number, step: 1 | -1): number | undefined {
  let depth = 0;
  let inString = false;
  for (let at = from; at >= 0 && at < bytes.length; at += step) {
    if (bytes[at] === QUOTE && !isEscaped(bytes, at)) inString = !inString;
    if (inString) continue;
    if (bytes[at] === OPENING_BRACE) depth++;
    if (bytes[at] === CLOSING_BRACE) depth--;
    if (depth === 0) return at;
  }
  return undefined;
}

function isEscaped(bytes: Buffer, at: number): boolean {
  let backslashes = 0;
  while (bytes[at - backslashes - 1] === BACKSLASH) backslashes++;
  return backslashes % 2 === 1;
}

function skipPadding(bytes: Buffer, from: number, step: 1 | -1): number {
  let at = from;
  while (PADDING.has(bytes[at] ?? -1)) at += step;
  return at;
}
