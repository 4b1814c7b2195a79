/** A shorter reference is never taken for the start of an id. */
export const MIN_PREFIX_LENGTH = 8;

/** Maps each id to its shortest prefix, of at least 8 characters, that `resolve` takes back to that id alone. */
export function shortestPrefixes(ids: Iterable<string>): Map<string, string> {
  const prefixes = new Map<string, string>();
  // In sorted order, the id that shares the most with another is next to it.
  const sorted = [...new Set(ids)].sort();
  sorted.forEach((id, position) => {
    let length = MIN_PREFIX_LENGTH;
    const isShared = (other = ''): boolean => other.startsWith(id.slice(0, length));
    while (
      length < id.length &&
      (isShared(sorted[position - 1]) || isShared(sorted[position + 1]) || !canEnd(id, length))
    )
      length++;
    prefixes.set(id, id.slice(0, length));
  });
  return prefixes;
}

/** References are trimmed, and half a surrogate pair cannot be pasted. */
function canEnd(id: string, length: number): boolean {
  return !/[\s\ud800-\udbff]/.test(id.charAt(length - 1));
}
