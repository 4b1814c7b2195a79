import { count, isObject, type JsonObject, shorten } from '@confer/host';

/** About 15,000 tokens of prose, which agents still pass on whole. */
const MAX_BYTES = 60_000;

interface Limits {
  /** Of a list that is in no other list. */
  outerItems: number;
  innerItems: number;
  characters: number;
}

/** Tried in this order, until the result fits. */
const EVER_TIGHTER: Limits[] = [
  { outerItems: Infinity, innerItems: 10, characters: 50_000 },
  { outerItems: Infinity, innerItems: 5, characters: 8000 },
  { outerItems: 100, innerItems: 5, characters: 2000 },
  { outerItems: 30, innerItems: 3, characters: 1000 },
  { outerItems: 10, innerItems: 2, characters: 500 },
  { outerItems: 2, innerItems: 2, characters: 200 },
];

/** A result of the same shape that fits in a context. `clipped` says what was cut. */
export function fit(result: JsonObject, forTheRest: string, keepsNewest = false): JsonObject {
  let fitted = result;
  for (const limits of EVER_TIGHTER) {
    if (Buffer.byteLength(JSON.stringify(fitted)) <= MAX_BYTES) break;
    const { shorter, items, texts } = cutTo(limits, result, keepsNewest);
    const what = `${count(items, 'list item')} left out, and ${count(texts, 'text')} shortened`;
    fitted = { ...shorter, clipped: `To fit, this result has ${what}. ${forTheRest}` };
  }
  return fitted;
}

/** Also counts the items that were left out, and the texts that were shortened. */
function cutTo(
  limits: Limits,
  result: JsonObject,
  keepsNewest: boolean,
): { shorter: JsonObject; items: number; texts: number } {
  let items = 0;
  let texts = 0;
  function cut(value: unknown, maxItems: number): unknown {
    if (typeof value === 'string') {
      if (value.length > limits.characters) texts++;
      return shorten(value, limits.characters);
    }
    if (Array.isArray(value)) {
      const kept = keepsNewest ? value.slice(-maxItems) : value.slice(0, maxItems);
      items += value.length - kept.length;
      return kept.map((item) => cut(item, limits.innerItems));
    }
    if (!isObject(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, cut(item, maxItems)]));
  }
  const shorter = cut(result, limits.outerItems) as JsonObject;
  return { shorter, items, texts };
}
