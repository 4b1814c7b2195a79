import { countsIn, isoTime, type ReadEvent, sumOf, usageEvents } from '@confer/adapter-kit';
import type { OpencodeSource, StoredMessage } from './records.js';

export function usageOf({ id, type, createdMs, data, parts }: StoredMessage, { session }: OpencodeSource): ReadEvent[] {
  // A fork gives the messages that it copies new ids, but they keep their times, from before the fork began.
  const isInherited = (createdMs ?? Infinity) < (session.time?.created ?? 0);
  if (!data || type === 'user' || isInherited) return [];
  // Older versions make several calls for one message, and keep only the last one's counts on it.
  const steps = parts.flatMap((part) => (part?.type === 'step-finish' && part.tokens ? part : []));
  return (steps.length > 1 ? steps : [data]).flatMap(({ tokens, cost }, step) => {
    const count = countsIn(tokens);
    const input = sumOf(count('input'), count('cache', 'read'));
    const cacheWrite = count('cache', 'write');
    // Newer versions take the reasoning out of the output. Their total shows it.
    const withReasoning = sumOf(count('output'), count('reasoning'));
    const isApart =
      count('total') === sumOf(input, cacheWrite, withReasoning) || (count('reasoning') ?? 0) > (count('output') ?? 0);
    return usageEvents({
      id: `${id}:${step}`,
      timestamp: isoTime(createdMs),
      model: data.modelID ?? data.model?.id,
      input,
      cached: count('cache', 'read'),
      cacheWrite,
      output: isApart || data.content.length > 0 ? withReasoning : count('output'),
      reasoning: count('reasoning'),
      cost,
    });
  });
}
