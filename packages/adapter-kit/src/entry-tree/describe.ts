import type { Facts } from '@confer/protocol';
import * as z from 'zod';
import { isoTime } from '../events.js';
import { firstPrompt, lastTimestamp, readRecords } from '../files/skim.js';
import type { LogFormat } from '../log/format.js';
import { maybeText } from '../loose.js';
import type { Entry } from './format.js';
import { idFromFileName } from './ids.js';

/** Other records can precede the header, but never many. */
const HEADER_SEARCH_RECORDS = 8;

const headSchema = z.object({
  type: z.string(),
  id: maybeText,
  timestamp: maybeText,
  cwd: maybeText,
  title: maybeText,
  source: maybeText,
  titleSource: maybeText,
  parentSession: maybeText,
  branchedFrom: maybeText,
});
type HeadRecord = z.infer<typeof headSchema>;

/** The `session` record, and the records before it. */
export async function readEntryTreeHeader(path: string): Promise<{ header?: HeadRecord; before: HeadRecord[] }> {
  const before: HeadRecord[] = [];
  for await (const record of readRecords(path, headSchema)) {
    if (record.type === 'session') return { header: record, before };
    if (before.push(record) === HEADER_SEARCH_RECORDS) break;
  }
  return { before };
}

/** The facts that every dialect stores alike. `parentSession` is read as a fork's link, by path or by id. */
export async function describeEntryTree(
  path: string,
  header: HeadRecord | undefined,
  format: LogFormat<Entry, null>,
): Promise<Facts> {
  const link = header?.parentSession ?? header?.branchedFrom;
  const parentId = link && (/[\\/]/.test(link) ? idFromFileName(link) : link);
  return {
    cwd: header?.cwd,
    createdAt: isoTime(header?.timestamp),
    updatedAt: await lastTimestamp(path),
    firstPrompt: await firstPrompt(path, format),
    parent: link ? { id: parentId, relation: 'fork' } : undefined,
  };
}
