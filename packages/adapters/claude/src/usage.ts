import { countsIn, type ReadEvent, sumOf, usageEvents } from '@confer/adapter-kit';
import type { ClaudeRecord } from './records.js';

/** Each record of a reply repeats the reply's id, with the counts so far. A fork copies its parent's replies with their ids. */
export function usageOf({ type, uuid, message, costUSD }: ClaudeRecord): ReadEvent[] {
  if (type !== 'assistant' || !message?.usage) return [];
  const count = countsIn(message.usage);
  return usageEvents({
    id: message.id ?? uuid,
    model: message.model,
    input: sumOf(count('input_tokens'), count('cache_read_input_tokens')),
    cached: count('cache_read_input_tokens'),
    cacheWrite: count('cache_creation_input_tokens'),
    longCacheWrite: count('cache_creation', 'ephemeral_1h_input_tokens'),
    output: count('output_tokens'),
    reasoning: count('output_tokens_details', 'thinking_tokens'),
    cost: countsIn(costUSD)(),
  });
}
