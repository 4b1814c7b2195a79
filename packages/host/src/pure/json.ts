export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** What lies at a path of field names and indexes. Inherited fields are not there. */
export function valueAt(value: unknown, path: readonly PropertyKey[]): unknown {
  let node = value;
  for (const name of path) {
    if (typeof node !== 'object' || node === null || !Object.hasOwn(node, name)) return undefined;
    node = (node as Record<PropertyKey, unknown>)[name];
  }
  return node;
}

export const MAX_NESTING = 64;

/** Stops at the limit, so a value of any depth, or one that holds itself, is safe to ask about. */
export function isTooDeep(value: unknown, left = MAX_NESTING): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return left === 0 || Object.values(value).some((inner) => isTooDeep(inner, left - 1));
}

export function jsonOr<T>(text: string, fallback: T): unknown | T {
  try {
    return JSON.parse(text);
  } catch {
    return fallback;
  }
}
