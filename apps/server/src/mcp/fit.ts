import { count, isObject, type JsonObject, shorten } from '@confer/host';

/** About 15,000 tokens of prose, which agents still pass on whole. */
const MAX_CHARACTERS = 60_000;

/** Ever tighter: the items of a top-level list, those of an inner one, and the characters of a text. */
const CUTS = [
  [Infinity, 10, 50_000],
  [Infinity, 5, 8000],
  [100, 5, 2000],
  [30, 3, 1000],
  [10, 2, 500],
  [2, 2, 200],
] as const;

/** A result of the same shape that fits in a context. `clipped` says what was cut. */
export function fit(result: JsonObject, forTheRest: string, keepsNewest = false): JsonObject {
  let fitted = result;
  for (const [outer, inner, characters] of CUTS) {
    if (Buffer.byteLength(JSON.stringify(fitted)) <= MAX_CHARACTERS) break;
    let [items, texts] = [0, 0];
    const cut = (value: unknown, limit: number): unknown => {
      if (typeof value === 'string' && value.length > characters) texts++;
      if (typeof value === 'string') return shorten(value, characters);
      if (isObject(value))
        return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, cut(item, limit)]));
      if (!Array.isArray(value)) return value;
      items += Math.max(0, value.length - limit);
      return (keepsNewest ? value.slice(-limit) : value.slice(0, limit)).map((item) => cut(item, inner));
    };
    const shorter = cut(result, outer) as JsonObject;
    const what = `${count(items, 'list item')} left out, and ${count(texts, 'text')} shortened`;
    fitted = { ...shorter, clipped: `To fit, this result has ${what}. ${forTheRest}` };
  }
  return fitted;
}
