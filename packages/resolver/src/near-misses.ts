const MAX_NEAR_MISSES = 5;
const MIN_REFERENCE_LENGTH = 3;
/** Edit distance costs the product of both lengths, so only this much of each side is compared. */
const MAX_COMPARED_LENGTH = 200;

/** The records that the folded reference `wanted` was probably meant to be, closest first. */
export function nearMisses<T>(
  wanted: string,
  records: readonly T[],
  idsOf: (record: T) => readonly string[],
  nameOf: (record: T) => string,
): T[] {
  if (wanted.length < MIN_REFERENCE_LENGTH || wanted.length > MAX_COMPARED_LENGTH) return [];
  const tolerance = Math.min(3, Math.floor(wanted.length / 4));
  const words = wanted.split(' ');

  const distanceTo = (record: T): number => {
    const name = nameOf(record).slice(0, MAX_COMPARED_LENGTH);
    if (words.every((word) => name.includes(word))) return 0;
    const idStarts = idsOf(record).map((id) => id.slice(0, wanted.length).toLowerCase());
    return Math.min(...[name, ...idStarts].map((text) => substringDistance(wanted, text)));
  };
  return records
    .map((record) => ({ record, distance: distanceTo(record) }))
    .filter(({ distance }) => distance <= tolerance)
    .sort((a, b) => a.distance - b.distance)
    .slice(0, MAX_NEAR_MISSES)
    .map(({ record }) => record);
}

/** The fewest edits that turn `pattern` into some part of `text`. */
function substringDistance(pattern: string, text: string): number {
  const row = new Uint16Array(text.length + 1);
  for (let p = 0; p < pattern.length; p++) {
    let diagonal = p;
    let left = p + 1;
    for (let t = 0; t < text.length; t++) {
      const above = row[t + 1] ?? 0;
      left = Math.min(above + 1, left + 1, diagonal + (pattern[p] === text[t] ? 0 : 1));
      row[t + 1] = left;
      diagonal = above;
    }
  }
  return Math.min(pattern.length, ...row.subarray(1));
}
