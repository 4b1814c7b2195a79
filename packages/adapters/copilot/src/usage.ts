import { countsIn, lessOf, type ModelCall, type ReadEvent, usageEvents } from '@confer/adapter-kit';
import type { CopilotRecord } from './records.js';

export type UsageState = {
  hasCallRecords: boolean;
  /** What the last exit reported, by model. */
  lastTotals: Record<string, Record<string, number>>;
};

const COUNTS = ['inputTokens', 'outputTokens', 'cacheReadTokens', 'cacheWriteTokens', 'reasoningTokens'];

/** Newer versions save each call. Older ones save only totals, when they exit. Their `cost` counts requests, not dollars. */
export function usageOf({ id, type, data }: CopilotRecord, state: UsageState): ReadEvent[] {
  if (type === 'session.usage_record') {
    state.hasCallRecords = true;
    return usageEvents({ id, model: data.usage?.model, ...callOf(countsIn(data.usage)) });
  }
  if (type !== 'session.shutdown' || state.hasCallRecords) return [];
  return Object.entries(data.modelMetrics ?? {}).flatMap(([model, metrics]) => {
    const total = (name: string): number | undefined => countsIn(metrics)('usage', name);
    const last = countsIn(state.lastTotals[model]);
    state.lastTotals[model] = Object.fromEntries(COUNTS.map((name) => [name, total(name) ?? 0]));
    // After a resume, the totals go on from the last exit's, unless one of them has fallen.
    const goesOn = COUNTS.every((name) => (total(name) ?? 0) >= (last(name) ?? 0));
    const call = callOf((name) => (goesOn ? lessOf(total(name), last(name)) : total(name)));
    return usageEvents({ id: id && `${id}:${model}`, model, isTotal: true, ...call });
  });
}

function callOf(count: (name: string) => number | undefined): ModelCall {
  return {
    input: lessOf(count('inputTokens'), count('cacheWriteTokens')),
    cached: count('cacheReadTokens'),
    cacheWrite: count('cacheWriteTokens'),
    output: count('outputTokens'),
    reasoning: count('reasoningTokens'),
  };
}
