// Looks for many texts in one pass. It reads four bytes in every stretch, and looks closer only where some text has
// those four near its start. A stretch is so short that none of the texts can lie between two readings.

const PIECE = 4;
const STRIDE = 12;
/** A shorter text could fall between two readings, and gets a pass of its own. */
const MIN_LENGTH = STRIDE + PIECE - 1;
const TABLE_BITS = 16;

interface Place {
  text: string;
  bytes: Buffer;
  /** Where in the text the piece is. */
  offset: number;
}

/** Gives a function that adds to `found` those of the texts that some bytes hold. */
export function finderOf(texts: readonly string[]): (bytes: Buffer, found: Set<string>) => void {
  const short = texts.filter((text) => Buffer.byteLength(text) < MIN_LENGTH);
  const places = new Map<number, Place[]>();
  const mayStart = new Uint8Array(2 ** TABLE_BITS);
  for (const text of texts.filter((each) => !short.includes(each))) {
    const bytes = Buffer.from(text);
    for (let offset = 0; offset < STRIDE; offset++) {
      const piece = bytes.readInt32LE(offset);
      places.set(piece, [...(places.get(piece) ?? []), { text, bytes, offset }]);
      mayStart[slotOf(piece)] = 1;
    }
  }

  return (bytes, found) => {
    for (const text of short) if (!found.has(text) && bytes.includes(text)) found.add(text);
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    for (let at = 0; at + PIECE <= bytes.length; at += STRIDE) {
      const piece = view.getInt32(at, true);
      if (mayStart[slotOf(piece)] === 0) continue;
      for (const place of places.get(piece) ?? []) {
        if (holdsAt(bytes, place.bytes, at - place.offset)) found.add(place.text);
      }
    }
  };
}

function slotOf(piece: number): number {
  return Math.imul(piece, 0x9e3779b1) >>> (32 - TABLE_BITS);
}

function holdsAt(bytes: Buffer, wanted: Buffer, start: number): boolean {
  let same = 0;
  while (same < wanted.length && bytes[start + same] === wanted[same]) same++;
  return same === wanted.length;
}
