import { countsIn, lessOf, type ReadEvent, usageEvents } from '@confer/adapter-kit';
import type { Update } from './records.js';

const TICKS_IN_A_DOLLAR = 1e10;

/** grok saves the sum of each turn's calls, by model. It includes those of the turn's sub-agents. */
export function usageOf({ sessionUpdate, prompt_id: turnId, usage }: Update): ReadEvent[] {
  if (sessionUpdate !== 'turn_completed' || !usage) return [];
  return Object.entries(usage.modelUsage ?? { '': usage }).flatMap(([model, counts]) => {
    const count = countsIn(counts);
    return usageEvents({
      // A fork copies its parent's turns with their ids.
      id: turnId && `${turnId}:${model}`,
      model: model || undefined,
      isTotal: count('modelCalls') !== 1,
      input: lessOf(count('inputTokens'), count('cacheCreationTokens')),
      cached: count('cachedReadTokens'),
      cacheWrite: count('cacheCreationTokens'),
      output: count('outputTokens'),
      reasoning: count('reasoningTokens'),
      cost: (count('costUsdTicks') ?? 0) / TICKS_IN_A_DOLLAR,
    });
  });
}
