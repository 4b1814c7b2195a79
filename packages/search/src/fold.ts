// Search ignores case and accents. Texts and queries are both brought into this one form.

const NON_ASCII_RUN = /[^\0-\x7f]+/g;
/** Only the accents of Latin, Greek and Cyrillic: in other scripts a mark makes another letter. */
const ACCENT = /[\u0300-\u036f]/g;
const SPECIAL_LETTERS: Record<string, string> = {
  ß: 'ss',
  ẞ: 'SS',
  æ: 'ae',
  Æ: 'AE',
  œ: 'oe',
  Œ: 'OE',
  ø: 'o',
  Ø: 'O',
  ł: 'l',
  Ł: 'L',
  đ: 'd',
  Đ: 'D',
  ı: 'i',
};
const SPECIAL_LETTER = new RegExp(`[${Object.keys(SPECIAL_LETTERS).join('')}]`, 'g');

/** A text in its three forms. `plain` and `lower` have the same length. */
export interface Folded {
  original: string;
  /** Without accents, and still with the capitals that split identifiers. */
  plain: string;
  lower: string;
}

export function fold(original: string): Folded {
  const plain = stripAccents(original);
  return { original, plain, lower: lowerCase(plain) };
}

export function stripAccents(text: string): string {
  return text.replace(NON_ASCII_RUN, stripRun);
}

export function lowerCase(plain: string): string {
  return plain.toLowerCase().replaceAll('ς', 'σ');
}

/** The place in the original that a place in the folded text came from. */
export function originalOffset({ original, plain }: Folded, offset: number): number {
  if (original === plain) return offset;
  let shift = 0;
  for (const { 0: run, index } of original.matchAll(NON_ASCII_RUN)) {
    let foldedAt = index - shift;
    if (foldedAt > offset) break;
    const foldedLength = stripRun(run).length;
    if (foldedAt + foldedLength <= offset) {
      shift += run.length - foldedLength;
      continue;
    }
    let at = index;
    for (const character of run) {
      const { length } = stripRun(character);
      if (foldedAt >= offset && length > 0) break;
      foldedAt += length;
      at += character.length;
    }
    return at;
  }
  return offset + shift;
}

function stripRun(run: string): string {
  const unaccented = run.normalize('NFKD').replace(ACCENT, '').normalize('NFC');
  return unaccented.replace(SPECIAL_LETTER, (letter) => SPECIAL_LETTERS[letter] ?? letter);
}
