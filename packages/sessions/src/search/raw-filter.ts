// Tool output is most of a history and is not indexed. This rules out most files at the speed of a byte scan.
import { isAscii } from 'node:buffer';
import { readChunks } from '@confer/adapter-kit';
import { fold } from './fold.js';

/** In a chunk read as Latin-1: UTF-8 sequences, and \uXXXX escapes at any depth of JSON inside JSON. */
const DISGUISED_RUN = /(?:[\x80-\xff]|\\{1,8}u[\dA-Fa-f]{4}){1,512}/g;
const ESCAPE = /\\{1,8}u([\dA-Fa-f]{4})/g;
const ESCAPE_START = Buffer.from('\\u');
/** The most bytes that one letter, with an accent, takes when it is escaped twice. */
const MAX_BYTES_PER_LETTER = 16;
const MAX_REMEMBERED_RUNS = 10_000;

const LOWER = Uint8Array.from({ length: 256 }, (_, byte) => (byte >= 0x41 && byte <= 0x5a ? byte + 32 : byte));

/** A test for files that may hold `fragment`, however it is cased, accented or escaped. It never misses one. */
export function rawFilter(fragment: string): (paths: readonly string[]) => Promise<boolean> {
  const holdsPlainly = asciiFinder(fragment);
  const seam = fragment.length * MAX_BYTES_PER_LETTER;
  const relevance = new Map<string, boolean>();

  /** Arrows, boxes and foreign words are common, and mostly have nothing to do with the fragment. */
  function isRelevant(run: string): boolean {
    let relevant = relevance.get(run);
    if (relevant === undefined) {
      const lower = decoded(Buffer.from(run, 'latin1'));
      relevant = lower === '' || [...fragment].some((letter) => lower.includes(letter));
      if (relevance.size < MAX_REMEMBERED_RUNS) relevance.set(run, relevant);
    }
    return relevant;
  }

  function holds(bytes: Buffer): boolean {
    if (holdsPlainly(bytes)) return true;
    if (isAscii(bytes) && !bytes.includes(ESCAPE_START)) return false;
    return (
      (bytes.toString('latin1').match(DISGUISED_RUN)?.some(isRelevant) ?? false) && decoded(bytes).includes(fragment)
    );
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
      for (const second of casesOf(needle[at])) pairs[(first << 8) | second] = 1;
  }
  const stride = needle.length - 1;
  return (bytes) => {
    for (let at = 1; at < bytes.length; at += stride) {
      if (pairs[((bytes[at - 1] as number) << 8) | (bytes[at] as number)] === 0) continue;
      for (let start = Math.max(0, at - stride); start < at && start + stride < bytes.length; start++) {
        let matched = 0;
        while (matched <= stride && LOWER[bytes[start + matched] as number] === needle[matched]) matched++;
        if (matched > stride) return true;
      }
    }
    return false;
  };
}
