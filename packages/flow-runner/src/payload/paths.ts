import { isObject, type JsonObject, valueAt } from '@confer/host';
import { ConferError } from '@confer/protocol';
import { exec, type JsonValue, query } from 'jsonpath-rfc9535';
import parse from 'jsonpath-rfc9535/parser';
import { withTimeLimit } from './time-limit.js';

export type Path = (string | number)[];

const SLOW_HINT = 'avoid nested repeats such as (a+)+, and more than one ".."';

export function matchesOf(payload: unknown, jsonPath: string): unknown[] {
  return withTimeLimit('a JSONPath', SLOW_HINT, () => evaluate(payload, jsonPath));
}

/** Where the matches of a JSONPath lie. */
export function placesOf(payload: unknown, jsonPath: string): Path[] {
  const places: Path[] = [];
  withTimeLimit('a JSONPath', SLOW_HINT, () =>
    exec(payload as JsonValue, jsonPath, (_, path) => places.push([...path])),
  );
  return places;
}

export function isJsonPath(text: string): boolean {
  try {
    parse(text);
    return true;
  } catch {
    return false;
  }
}

export function jsonPathOf(path: Path): string {
  const steps = path.map((name) => {
    if (typeof name === 'number') return `[${name}]`;
    return /^[a-z_]\w*$/i.test(name) ? `.${name}` : `['${name.replace(/['\\]/g, '\\$&')}']`;
  });
  return `$${steps.join('')}`;
}

function evaluate(payload: unknown, jsonPath: string): unknown[] {
  try {
    return query(payload as JsonValue, jsonPath);
  } catch (cause) {
    const hint = 'write it as RFC 9535 does, such as $.message.order.items[*].id';
    throw new ConferError('validation_error', `"${jsonPath}" is not a JSONPath`, { hint, cause });
  }
}

/** The text at one of a profile's dotted paths. */
export function textAt(payload: unknown, dotted: string | undefined): string | undefined {
  const value = dotted === undefined ? undefined : valueAt(payload, dotted.split('.'));
  return typeof value === 'string' && value.trim() !== '' ? value : undefined;
}

/** A JSONPath that names exactly one place, as its steps. */
export function concretePath(jsonPath: string): Path | undefined {
  const steps = [...jsonPath.slice(1).matchAll(/\.([\p{L}\p{N}_@/-]+)|\[(\d{1,6})\]|\['([^']*)'\]|\["([^"]*)"\]/guy)];
  if (steps.length === 0 || `$${steps.map(([step]) => step).join('')}` !== jsonPath) return undefined;
  return steps.map(([, name, index, single, double]) => name ?? single ?? double ?? Number(index));
}

/** Makes the objects on the way. False where something else is in the way, or a list would get a hole. */
export function setAt(root: JsonObject, path: Path, value: unknown): boolean {
  let node: unknown = root;
  for (const [depth, name] of path.entries()) {
    const fits = typeof name === 'number' ? Array.isArray(node) && name <= node.length : isObject(node);
    if (!fits) return false;
    const container = typeof path[depth + 1] === 'number' ? [] : {};
    const inner = depth === path.length - 1 ? value : (valueAt(node, [name]) ?? container);
    // Defined rather than assigned, so that `__proto__` is a field like any other.
    Object.defineProperty(node, name, { value: inner, enumerable: true, writable: true, configurable: true });
    node = inner;
  }
  return true;
}
