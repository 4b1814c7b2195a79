import * as z from 'zod';
import { readRecords } from '../files/skim.js';
import { maybeText } from '../loose.js';
import { HEADER_SEARCH_RECORDS } from './ids.js';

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
export type HeadRecord = z.infer<typeof headSchema>;

/** The `session` record, and the records before it. */
export async function readEntryTreeHeader(path: string): Promise<{ header?: HeadRecord; before: HeadRecord[] }> {
  const before: HeadRecord[] = [];
  for await (const record of readRecords(path, headSchema)) {
    if (record.type === 'session') return { header: record, before };
    if (before.push(record) === HEADER_SEARCH_RECORDS) break;
  }
  return { before };
}
