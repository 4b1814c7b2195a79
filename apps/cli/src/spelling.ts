import { closestMatch } from 'leven';

/** The known word that `typed` is a slip for, or the start of. Undefined when none is near. */
export function closestWord(typed: string, known: readonly string[]): string | undefined {
  const word = typed.toLowerCase();
  if (known.includes(word)) return word;
  if (word.length < 3) return undefined;
  const letters = (text: string): string => [...text].sort().join('');
  const swapped = known.find((name) => letters(name) === letters(word));
  const begun = known.find((name) => name.startsWith(word));
  const near = closestMatch(word, known, { maxDistance: word.length < 6 ? 1 : 2 });
  return swapped ?? begun ?? near ?? known.find((name) => name.length > 2 && word.startsWith(name));
}
