import { valueAt } from '@confer/host';
import type { ModelCall, ReadEvent } from '@confer/protocol';

const COUNTS = ['input', 'cached', 'cacheWrite', 'longCacheWrite', 'output', 'reasoning'] as const;

/**
 * The `usage` event of one model call. There is none when nothing was counted, as for a request that failed.
 * A count that is no whole number of tokens is taken as not saved.
 *
 * @example
 * // This agent's input leaves out what came from the cache.
 * usageEvents({ id, model, input: sumOf(tokens.input, tokens.cached), cached: tokens.cached, output: tokens.output });
 */
export function usageEvents(call: ModelCall): ReadEvent[] {
  const event: ReadEvent = { type: 'usage', ...call };
  for (const name of COUNTS) {
    const count = call[name];
    if (count !== undefined && !(Number.isSafeInteger(count) && count >= 0)) event[name] = undefined;
  }
  // Agents save a cost of 0 for a model whose price they do not know.
  if (call.cost !== undefined && !(call.cost > 0 && Number.isFinite(call.cost))) event.cost = undefined;
  return event.cost || COUNTS.some((name) => event[name]) ? [event] : [];
}

/** The sum of the counts that were saved, or undefined when none was. */
export function sumOf(...counts: (number | undefined)[]): number | undefined {
  const saved = counts.filter((count) => count !== undefined);
  return saved.length > 0 ? saved.reduce((sum, count) => sum + count) : undefined;
}

/** A count without a part of it, and never below 0. */
export function lessOf(count: number | undefined, part: number | undefined): number | undefined {
  return count === undefined ? undefined : Math.max(0, count - (part ?? 0));
}

/**
 * Picks numbers from an agent's record of usage. Anything else at that place counts as not saved.
 *
 * @example
 * const count = countsIn(message.usage);
 * count('cache', 'read');
 */
export function countsIn(usage: unknown): (...path: string[]) => number | undefined {
  return (...path) => {
    const value = valueAt(usage, path);
    return typeof value === 'number' ? value : undefined;
  };
}

/** Each call once: of several with one id, the last has the final counts. */
export function distinctCalls(calls: Iterable<ModelCall>): ModelCall[] {
  const distinct = new Map<string | ModelCall, ModelCall>();
  for (const call of calls) distinct.set(call.id ?? call, call);
  return [...distinct.values()];
}
