import { readChunks } from './chunks.js';

/** Longer lines are skipped, which bounds the memory that one record can take. */
export const MAX_LINE_BYTES = 64 * 1024 * 1024;
const HEAD_BYTES = 1024;
/** Node looks for up to this many bytes by jumping to the first, which for a rare one is many times faster. */
const QUICK_BYTES = 7;
const NEWLINE = 0x0a;
const RETURN = 0x0d;
const OPENING_BRACE = 0x7b;

export interface Line {
  /** Without the newline or a byte order mark. Of an oversized line, only the first 1,024 bytes. */
  bytes: Buffer;
  /** Where the line starts, and where the next one does. */
  offset: number;
  end: number;
  /** An unfinished line is the file's last, and has no newline yet. */
  state: 'whole' | 'unfinished' | 'oversized';
}

/**
 * A file's lines that are not blank, in batches. A newline ends a line, and so does a lone CR before a record.
 * A batch's bytes are valid only until the next batch is asked for.
 */
export function readLines(
  path: string,
  { from = 0, maxLineBytes = MAX_LINE_BYTES }: { from?: number; maxLineBytes?: number } = {},
): AsyncGenerator<Line[]> {
  return linesIn(path, { from, maxLineBytes });
}

/** With `markers`, it gives the lines that hold one, and some others. Long runs without one are not even split. */
export async function* linesIn(
  path: string,
  { from, maxLineBytes = MAX_LINE_BYTES, markers }: { from: number; maxLineBytes?: number; markers?: Buffer[] },
): AsyncGenerator<Line[]> {
  let offset = from;
  /** The start of a line that goes on in the next chunk, and how long it is in the file. */
  let pieces: Buffer[] = [];
  let length = 0;

  function hold(piece: Buffer): void {
    length += piece.length;
    if (length <= maxLineBytes) pieces.push(Buffer.from(piece));
    else pieces = [Buffer.concat([...pieces, piece], Math.min(HEAD_BYTES, length))];
  }

  function take(last: Buffer, finished: boolean): Line | undefined {
    length += last.length;
    const oversized = length > maxLineBytes;
    const kept = oversized ? Math.min(HEAD_BYTES, length) : length;
    const bytes = pieces.length > 0 ? Buffer.concat([...pieces, last], kept) : last.subarray(0, kept);
    const finishedState = oversized ? 'oversized' : 'whole';
    const state = finished ? finishedState : 'unfinished';
    const line: Line = { bytes: withoutBom(bytes), offset, end: offset + length + (finished ? 1 : 0), state };
    offset = line.end;
    pieces = [];
    length = 0;
    return oversized || !line.bytes.every(isBlank) ? line : undefined;
  }

  for await (const chunk of readChunks(path, from)) {
    endLinesAtReturns(chunk);
    const batch: Line[] = [];
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      const line = take(chunk.subarray(start, end), true);
      if (line) batch.push(line);
      const skipped = markers && start === 0 ? unmarkedLength(chunk.subarray(end + 1), markers) : 0;
      offset += skipped;
      start = end + 1 + skipped;
    }
    if (start < chunk.length) hold(chunk.subarray(start));
    if (batch.length > 0) yield batch;
  }
  const last = take(Buffer.alloc(0), false);
  if (last) yield [last];
}

/** The length of the whole lines in `bytes`, unless one of them holds a marker. */
function unmarkedLength(bytes: Buffer, markers: readonly Buffer[]): number {
  const whole = bytes.subarray(0, bytes.lastIndexOf(NEWLINE) + 1);
  const holds = (marker: Buffer): boolean => whole.includes(marker.subarray(0, QUICK_BYTES)) && whole.includes(marker);
  return markers.some(holds) ? 0 : whole.length;
}

export function headOf({ bytes }: Line): string {
  return bytes.toString('utf8', 0, HEAD_BYTES);
}

/** In place, so that offsets hold. JSON escapes the CRs in its strings, so a raw one is never a record's text. */
function endLinesAtReturns(chunk: Buffer): void {
  for (let at = chunk.indexOf(RETURN); at >= 0; at = chunk.indexOf(RETURN, at + 1)) {
    if ((chunk[at + 1] ?? OPENING_BRACE) === OPENING_BRACE) chunk[at] = NEWLINE;
  }
}

// Checked on every line, because joining two saved files leaves a mark in the middle.
function withoutBom(bytes: Buffer): Buffer {
  return bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? bytes.subarray(3) : bytes;
}

function isBlank(byte: number): boolean {
  return byte === 0x20 || byte === RETURN || byte === 0x09;
}
