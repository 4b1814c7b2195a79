/** Characters by how often sessions have them. Any other is rarer than these. */
const COMMON = ' etaoinsrlcdhupm-/.fg:"bywvk';

/**
 * A quick test of whether a text has one of some words, which spares most texts a slower pattern.
 * A search jumps to its first character many times faster than a pattern reads, so it starts at a word's rarest.
 */
export function hint(...words: string[]): (text: string) => boolean {
  const searches = words.map((word) => ({ word, end: fromRarest(word) }));
  return (text) => searches.some(({ word, end }) => text.includes(end) && text.includes(word));
}

/** At least three characters of a word's end. */
function fromRarest(word: string): string {
  const starts = [...word.slice(0, Math.max(1, word.length - 2))];
  const rarities = starts.map((character) => `${COMMON}${character}`.indexOf(character));
  return word.slice(rarities.indexOf(Math.max(...rarities)));
}
