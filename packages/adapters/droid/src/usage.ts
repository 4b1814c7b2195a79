import { dirname, join } from 'node:path';
import {
  countsIn,
  lessOf,
  maybeText,
  type ReadEvent,
  readJsonFile,
  type Source,
  sumOf,
  usageEvents,
} from '@confer/adapter-kit';
import * as z from 'zod';
import { settingsFile } from './list.js';

const settingsSchema = z.object({ model: maybeText, tokenUsage: z.unknown().optional() });

/** droid saves only a session's totals. After a compaction, they go on from those of the session that it continues. */
export function usageOf({ id, path }: Source, continuedId: string | undefined): ReadEvent[] {
  const settings = readJsonFile(settingsFile(path), settingsSchema);
  const continued = continuedId
    ? readJsonFile(join(dirname(path), `${continuedId}.settings.json`), settingsSchema)
    : undefined;
  const count = (name: string): number | undefined =>
    lessOf(countsIn(settings?.tokenUsage)(name), countsIn(continued?.tokenUsage)(name));
  return usageEvents({
    id,
    isTotal: true,
    model: modelName(settings?.model),
    input: sumOf(count('inputTokens'), count('cacheReadTokens')),
    cached: count('cacheReadTokens'),
    cacheWrite: count('cacheCreationTokens'),
    output: count('outputTokens'),
    reasoning: count('thinkingTokens'),
  });
}

/** A model of the user's own is saved as `custom:<name>-<its place in their list>`. */
export function modelName(saved: string | undefined): string | undefined {
  return saved?.replace(/^custom:(.+)-\d+$/, '$1');
}
