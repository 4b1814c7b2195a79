/** The form in which names are compared: normalised, case-folded, with runs of white space as one space. */
export function foldName(name: string): string {
  // The round trip through upper case folds what lower-casing leaves apart, such as ß and ss.
  const folded = name.normalize('NFKC').toLowerCase().toUpperCase().toLowerCase().replaceAll('ς', 'σ');
  return folded.normalize('NFKC').replace(/\s+/g, ' ').trim();
}
