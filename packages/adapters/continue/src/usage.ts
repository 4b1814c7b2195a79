import { countsIn, lessOf, type ModelCall, type ReadEvent, sumOf, usageEvents } from '@confer/adapter-kit';
import type { Entry, Session } from './records.js';

/**
 * Nothing marks the replies that a fork copied, but the session's totals leave them out, and include the replies that
 * a compaction erased. So the latest replies count as far as the totals reach, and what is left over is one sum.
 * Continue's own cost is not used: it makes one up for a model whose price it does not know.
 */
export function usageOf({ history, usage }: Session): ReadEvent[] {
  const calls = history.flatMap((entry) => (entry?.message.usage ? callOf(entry.message.usage) : []));
  let input = countsIn(usage)('promptTokens');
  let output = countsIn(usage)('completionTokens');
  if (input === undefined) return calls.flatMap(usageEvents);

  const own: ModelCall[] = [];
  for (const call of calls.toReversed()) {
    const sent = sumOf(call.input, call.cacheWrite) ?? 0;
    if (sent > input) break;
    own.unshift(call);
    input -= sent;
    output = lessOf(output, call.output);
  }
  return [{ isTotal: true, input, output }, ...own].flatMap(usageEvents);
}

function callOf(usage: NonNullable<Entry['message']['usage']>): ModelCall {
  const count = countsIn(usage);
  const cacheWrite = count('prompt_tokens_details', 'cache_write_tokens');
  return {
    model: usage.model,
    input: lessOf(count('prompt_tokens'), cacheWrite),
    cached: count('prompt_tokens_details', 'cached_tokens') ?? count('prompt_tokens_details', 'cache_read_tokens'),
    cacheWrite,
    output: count('completion_tokens'),
    reasoning: count('completion_tokens_details', 'reasoning_tokens'),
  };
}
