// A template is data with {{references}} in its strings. Nothing in it is ever run.
import { isObject, type JsonObject, valueAt } from '@confer/host';
import type { Path } from './paths.js';

export const SCOPES = ['inputs', 'saved', 'all', 'forms', 'build', 'transaction_id', 'message_id', 'now', 'uuid'];

const REFERENCE = /\{\{\s*([^\s{}?]{1,200})(\?)?\s*\}\}/g;

export function referencesIn(template: unknown, path: Path = []): { name: string; isOptional: boolean; path: Path }[] {
  if (typeof template === 'string') {
    return [...template.matchAll(REFERENCE)].map(([, name = '', mark]) => ({ name, isOptional: mark === '?', path }));
  }
  if (Array.isArray(template)) return template.flatMap((item, index) => referencesIn(item, [...path, index]));
  return isObject(template)
    ? Object.entries(template).flatMap(([key, item]) => referencesIn(item, [...path, key]))
    : [];
}

/** A string that is one reference keeps the value's type. An optional one with no value leaves its field out. */
export function render(template: JsonObject, scope: JsonObject): { value: JsonObject; missing: string[] } {
  const missing = new Set<string>();
  function lookUp(name: string, mark: string | undefined): unknown {
    const value = valueAt(scope, name.replace(/\[(\d+)\]/g, '.$1').split('.'));
    if (value === undefined && !mark) missing.add(name);
    return structuredClone(value);
  }
  function fill(node: unknown): unknown {
    if (Array.isArray(node)) return node.map(fill).filter((item) => item !== undefined);
    if (isObject(node)) {
      const fields = Object.entries(node).map(([key, item]) => [key, fill(item)]);
      return Object.fromEntries(fields.filter(([, item]) => item !== undefined));
    }
    if (typeof node !== 'string') return node;
    const [first] = node.matchAll(REFERENCE);
    if (first?.[0] === node) return lookUp(first[1] as string, first[2]);
    return node.replace(REFERENCE, (_, name: string, optional?: string) => asText(lookUp(name, optional)));
  }
  return { value: fill(template) as JsonObject, missing: [...missing] };
}

/** The scopes `all` and `saved`: every match of each save, and the first of them. */
export function savedScopes(all: JsonObject): { all: JsonObject; saved: JsonObject } {
  const firsts = Object.entries(all).map(([key, value]) => [key, Array.isArray(value) ? value[0] : value]);
  return { all, saved: Object.fromEntries(firsts) };
}

/** The name that a save goes under. `APPEND#items` extends `items`. */
export function savedName(key: string): string {
  return key.replace(/^APPEND#/, '');
}

export function asText(value: unknown): string {
  return typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
}

export function merged(base: JsonObject, over: JsonObject): JsonObject {
  const fields = Object.entries(over).map(([key, value]) => {
    const under = valueAt(base, [key]);
    return [key, isObject(under) && isObject(value) ? merged(under, value) : value];
  });
  return { ...base, ...Object.fromEntries(fields) };
}
