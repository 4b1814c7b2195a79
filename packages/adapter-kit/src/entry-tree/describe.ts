import type { Facts } from '@confer/protocol';
import * as z from 'zod';
import { isoTime } from '../events.js';
import { firstPrompt, lastTimestamp } from '../files/skim.js';
import { describeTail } from '../files/tail.js';
import type { LogFormat } from '../log/format.js';
import type { Entry } from './format.js';
import type { HeadRecord } from './header.js';
import { idFromFileName } from './ids.js';

const TAIL = {
  failure: {
    marker: 'errorMessage"',
    schema: z
      .object({ message: z.object({ stopReason: z.literal('error'), errorMessage: z.string() }) })
      .transform(({ message }) => message.errorMessage),
  },
  progress: z.object({ message: z.object({ role: z.literal('assistant') }) }),
};

/** The facts that every dialect stores alike. `parentSession` is read as a fork's link, by path or by id. */
export async function describeEntryTree(
  path: string,
  header: HeadRecord | undefined,
  format: LogFormat<Entry, null>,
): Promise<Facts> {
  const link = header?.parentSession ?? header?.branchedFrom;
  const parentId = link && (/[\\/]/.test(link) ? idFromFileName(link) : link);
  return {
    ...(await describeTail(path, TAIL)),
    cwd: header?.cwd,
    createdAt: isoTime(header?.timestamp),
    updatedAt: await lastTimestamp(path),
    firstPrompt: await firstPrompt(path, format),
    parent: link ? { id: parentId, relation: 'fork' } : undefined,
  };
}
