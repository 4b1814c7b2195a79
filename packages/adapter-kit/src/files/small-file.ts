import { readFileSync, statSync } from 'node:fs';
import { decodeText } from '@confer/host';
import type * as z from 'zod';
import { parseObject } from '../events.js';
import { MAX_LINE_BYTES } from './lines.js';

/** The text of a side file, or undefined when it is missing, unreadable, no regular file or larger than a line. */
export function readTextFile(path: string): string | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isFile() && stats.size <= MAX_LINE_BYTES ? decodeText(readFileSync(path)) : undefined;
  } catch {
    return undefined;
  }
}

/** The JSON object in a side file, or undefined when there is none that fits `schema`. */
export function readJsonFile<T>(path: string, schema: z.ZodType<T>): T | undefined {
  const text = readTextFile(path);
  return text === undefined ? undefined : schema.safeParse(parseObject(text)).data;
}
