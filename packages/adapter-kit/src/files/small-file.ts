import { readFileSync, statSync } from 'node:fs';
import { decodeText } from '@confer/host';
import { ConferError } from '@confer/protocol';
import type * as z from 'zod';
import { parseObject } from '../events.js';
import { MAX_LINE_BYTES } from './lines.js';

/** Parsing takes several times this much memory. */
const MAX_DOCUMENT_BYTES = 256 * 1024 * 1024;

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

/** A session that is one JSON document. Where it cannot be had, as while it is being rewritten, this says why. */
export function readDocument<T>(path: string, schema: z.ZodType<T>): T {
  if (statSync(path).size > MAX_DOCUMENT_BYTES) {
    throw new ConferError('unreadable', `${path} is one JSON document of over ${MAX_DOCUMENT_BYTES >> 20} MiB`);
  }
  const document = schema.safeParse(parseObject(decodeText(readFileSync(path))));
  if (document.success) return document.data;
  const hint = 'if its agent is writing it just now, try again';
  throw new ConferError('unreadable', `${path} is cut short, or is not the JSON of a session`, { hint });
}
