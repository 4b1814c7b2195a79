// Tool output is most of a history and is not indexed. This rules out most files at the speed of a byte scan.
import { isAscii } from 'node:buffer';
import { readChunks } from '@confer/adapter-kit';
import { fold } from '@confer/search';
import type { Original } from '../catalog/entry.js';

/** At any depth of JSON inside JSON. */
const ESCAPE = /\\{1,8}u([\dA-Fa-f]{4})/g;
const ESCAPE_START = Buffer.from('\\u');
/** The most bytes that one letter, with an accent, takes when it is escaped twice. */
const MAX_BYTES_PER_LETTER = 16;

/** Each fragment costs a pass over the files, so only the longest few are looked for. */
const MAX_FRAGMENTS = 3;

const LOWER = Uint8Array.from({ length: 256 }, (_, byte) => (byte >= 0x41 && byte <= 0x5a ? byte + 32 : byte));

/** Whether a session's files may hold what is looked for. It never misses one that does. */
export type OriginalFilter = (original: Original | undefined) => Promise<boolean>;

type FileFilter = (paths: readonly string[]) => Promise<boolean>;

export function holdingAll(fragments: readonly string[]): OriginalFilter {
  const longest = fragments.toSorted((a, b) => b.length - a.length).slice(0, MAX_FRAGMENTS);
  return passingAll(longest.map((fragment) => rawFilter([fragment])));
}

export function holdingAny(fragments: readonly string[]): OriginalFilter {
  return passingAll([rawFilter(fragments)]);
}

function passingAll(filters: FileFilter[]): OriginalFilter {
  return async (original) => {
    if (!original) return false;
    const paths = await original.reader.textFiles?.(original.source).catch(() => undefined);
    if (!paths) return true;
    for (const mayHold of filters) if (!(await mayHold(paths))) return false;
    return true;
  };
}

/** A test for files that may hold one of the fragments, however it is cased, accented or escaped. */
function rawFilter(fragments: readonly string[]): FileFilter {
  const finders = fragments.map(asciiFinder);
  const seam = Math.max(...fragments.map(({ length }) => length)) * MAX_BYTES_PER_LETTER;
  const mayDisguise = disguiseFinder(fragments.join(''));
  function holds(bytes: Buffer): boolean {
    if (finders.some((holdsPlainly) => holdsPlainly(bytes))) return true;
    const text = mayDisguise(bytes) ? decoded(bytes) : '';
    return fragments.some((fragment) => text.includes(fragment));
  }

  return async (paths) => {
    try {
      for (const path of paths) {
        let tail: Buffer = Buffer.alloc(0);
        for await (const chunk of readChunks(path)) {
          const across = Buffer.concat([tail, chunk.subarray(0, seam)]);
          if (holds(chunk) || holds(across)) return true;
          tail = Buffer.from((chunk.length > seam ? chunk : across).subarray(-seam));
        }
      }
      return false;
    } catch {
      // Reading the session will say what is wrong with it.
      return true;
    }
  };
}

/**
 * Finds the characters outside ASCII, and the escapes, that could be part of the fragment once folded.
 * Arrows, boxes and foreign words are common, and mostly have nothing to do with it.
 */
function disguiseFinder(fragment: string): (bytes: Buffer) => boolean {
  const letters = [...fragment.normalize('NFD')];
  const known = new Map<number, boolean>();
  function isRelevant(codePoint: number): boolean {
    let relevant = known.get(codePoint);
    if (relevant === undefined) {
      const folded = codePoint <= 0x10ffff ? fold(String.fromCodePoint(codePoint)).lower.normalize('NFD') : '';
      relevant = folded === '' || !folded.isWellFormed() || letters.some((letter) => folded.includes(letter));
      known.set(codePoint, relevant);
    }
    return relevant;
  }

  return (bytes) => {
    for (let at = bytes.indexOf(ESCAPE_START); at >= 0; at = bytes.indexOf(ESCAPE_START, at + 2)) {
      if (isRelevant(Number.parseInt(bytes.toString('latin1', at + 2, at + 6), 16) & 0xffff)) return true;
    }
    if (isAscii(bytes)) return false;
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    for (let at = 0; at < bytes.length; at++) {
      // ASCII is passed over four bytes at a time. The rest is decoded from UTF-8 in place, without making a text.
      while (at + 4 < bytes.length && (view.getInt32(at, true) & 0x80808080) === 0) at += 4;
      const lead = bytes[at] as number;
      if (lead < 0xc0) continue;
      const following = bytesAfter(lead);
      let codePoint = lead & (0x3f >> following);
      for (let left = following; left > 0 && (bytes[at + 1] ?? 0) >> 6 === 2; left--)
        codePoint = (codePoint << 6) | ((bytes[++at] as number) & 0x3f);
      if (isRelevant(codePoint)) return true;
    }
    return false;
  };
}

/** How many more bytes a character has in UTF-8 that starts with this one. */
function bytesAfter(lead: number): number {
  if (lead < 0xe0) return 1;
  return lead < 0xf0 ? 2 : 3;
}

function decoded(bytes: Buffer): string {
  return fold(bytes.toString().replace(ESCAPE, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16))))
    .lower;
}

/**
 * Finds a fragment whatever its ASCII case, several times faster than a regular expression can.
 * It looks at one pair of bytes in each stretch as long as the fragment, and closer only if the fragment has that pair.
 */
function asciiFinder(fragment: string): (bytes: Uint8Array) => boolean {
  const needle = Buffer.from(fragment);
  if (needle.length < 2) return () => true;
  const pairs = new Uint8Array(1 << 16);
  const casesOf = (byte = 0): number[] => (byte >= 0x61 && byte <= 0x7a ? [byte, byte - 32] : [byte]);
  for (let at = 1; at < needle.length; at++) {
    for (const first of casesOf(needle[at - 1]))
      for (const second of casesOf(needle[at])) pairs[(second << 8) | first] = 1;
  }
  const stride = needle.length - 1;
  return (bytes) => {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const end = bytes.length - 1;
    for (let at = nextPair(view, pairs, 0, stride); at < end; at = nextPair(view, pairs, at + stride, stride)) {
      for (let start = Math.max(0, at + 1 - stride); start <= at && start + stride <= end; start++) {
        let matched = 0;
        while (matched <= stride && LOWER[bytes[start + matched] as number] === needle[matched]) matched++;
        if (matched > stride) return true;
      }
    }
    return false;
  };
}

/** Nearly all the time goes here, and the loop runs much faster in a function of its own. */
function nextPair(view: DataView, pairs: Uint8Array, from: number, stride: number): number {
  const end = view.byteLength - 1;
  let at = from;
  while (at < end && pairs[view.getUint16(at, true)] === 0) at += stride;
  return at;
}
