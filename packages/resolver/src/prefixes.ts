/** A shorter reference is never taken for the start of an id. */
export const MIN_PREFIX_LENGTH = 8;

/** Maps each id to its shortest prefix, of at least 8 characters, that `resolve` takes back to that id alone. */
export function shortestPrefixes(ids: Iterable<string>): Map<string, string> {
  const prefixes = new Map<string, string>();
  // In sorted order, the id that shares the most with another is next to it.
  const sorted = [...new Set(ids)].sort();
  for (const [position, id] of sorted.entries()) {
    const previous = sorted[position - 1] ?? '';
    const next = sorted[position + 1] ?? '';
    const isShared = (prefix: string): boolean => previous.startsWith(prefix) || next.startsWith(prefix);
    let length = MIN_PREFIX_LENGTH;
    while (length < id.length && (isShared(id.slice(0, length)) || !canEnd(id, length))) length++;
    prefixes.set(id, id.slice(0, length));
  }
  return prefixes;
}

/** References are trimmed, and half a surrogate pair cannot be pasted. */
function canEnd(id: string, length: number): boolean {
  return !/[\s\ud800-\udbff]/.test(id.charAt(length - 1));
}
