import type { ReadEvent } from '@confer/protocol';
import type * as z from 'zod';
import { readLines } from '../files/lines.js';
import { parseLines } from '../files/records.js';

export type LogEntry<T> = { offset: number } & (
  | { record: T; skipped?: undefined }
  | { record?: undefined; skipped: ReadEvent }
);

/**
 * Each record of a JSON Lines file, or the event to give for a line that holds none. It is for a log of edits, which
 * must be replayed whole. A log that only appends is better served by `readLog`.
 */
export async function* logRecords<T>(path: string, schema: z.ZodType<T>): AsyncGenerator<LogEntry<T>> {
  for await (const lines of readLines(path)) {
    for (const { value, offset, state } of parseLines(lines)) {
      const parsed = schema.safeParse(value);
      if (parsed.success) yield { offset, record: parsed.data };
      else if (state === 'oversized') yield { offset, skipped: { type: 'skipped', reason: state } };
      else if (state !== 'unfinished') yield { offset, skipped: { type: 'skipped', reason: 'corrupt' } };
    }
  }
}
