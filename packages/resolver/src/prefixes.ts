export const MIN_PREFIX_LENGTH = 8;

/** Maps each id to its shortest prefix, of at least 8 characters, that `resolve` takes back to that id alone. */
export function shortestPrefixes(ids: Iterable<string>): Map<string, string> {
  // In sorted order, the id that shares the most with another is next to it.
  const sorted = [...new Set(ids)].sort();
  return new Map(
    sorted.map((id, position) => {
      const shared = Math.max(sharedLength(id, sorted[position - 1]), sharedLength(id, sorted[position + 1]));
      let length = Math.max(MIN_PREFIX_LENGTH, shared + 1);
      while (length < id.length && !canEndReference(id.charAt(length - 1))) length++;
      return [id, id.slice(0, length)];
    }),
  );
}

/** References are trimmed, and half a surrogate pair cannot be pasted. */
function canEndReference(unit: string): boolean {
  return !/[\s\ud800-\udbff]/.test(unit);
}

function sharedLength(id: string, other = ''): number {
  let length = 0;
  while (length < id.length && id[length] === other[length]) length++;
  return length;
}
