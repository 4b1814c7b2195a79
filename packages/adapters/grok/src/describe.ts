import { statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import {
  type Description,
  describeTail,
  type Facts,
  firstPrompt,
  isoTime,
  maybe,
  maybeFlag,
  maybeText,
  readJsonFile,
  readTextFile,
} from '@confer/adapter-kit';
import * as z from 'zod';
import { chatHistoryFormat } from './chat-history.js';
import { formatOf } from './events.js';
import type { GrokSource } from './list.js';

const summarySchema = z.object({
  info: maybe(z.object({ cwd: maybeText })),
  created_at: maybeText,
  updated_at: maybeText,
  last_active_at: maybeText,
  generated_title: maybeText,
  title_is_manual: maybeFlag,
  session_summary: maybeText,
  parent_session_id: maybeText,
  session_kind: maybeText,
  head_branch: maybeText,
});

const updateOf = <T>(update: z.ZodType<T>) => z.object({ params: z.object({ update }) });
const TAIL = {
  failure: {
    marker: 'retry_state"',
    schema: updateOf(
      z.object({ type: z.enum(['exhausted', 'failed']), reason: maybeText, message: maybeText }),
    ).transform(({ params: { update } }) => update.reason ?? update.message ?? ''),
  },
  progress: updateOf(z.object({ sessionUpdate: z.enum(['agent_message_chunk', 'tool_call']) })),
};

export async function describe(source: GrokSource): Promise<Description> {
  const { path, spawnedBy } = source;
  const folder = dirname(path);
  const summary = readJsonFile(join(folder, 'summary.json'), summarySchema);
  const parentId = spawnedBy ?? summary?.parent_session_id;
  const facts: Facts = {
    ...(await describeTail(path, TAIL)),
    branch: summary?.head_branch,
    cwd: summary?.info?.cwd ?? cwdOfGroup(dirname(folder)),
    name: summary?.title_is_manual ? summary.generated_title : undefined,
    title: summary?.generated_title?.trim() || summary?.session_summary,
    firstPrompt: await (source.hasUpdates
      ? firstPrompt(path, formatOf(source, false))
      : firstPrompt(path, chatHistoryFormat)),
    createdAt: isoTime(summary?.created_at),
    updatedAt: isoTime(summary?.last_active_at ?? summary?.updated_at ?? statSync(path).mtimeMs),
  };
  if (spawnedBy || summary?.session_kind?.startsWith('subagent')) facts.parent = { id: parentId, relation: 'subagent' };
  else if (parentId) facts.parent = { id: parentId, relation: 'fork' };
  return { facts };
}

/** The folder's name is the percent-encoded directory, unless that was too long. */
function cwdOfGroup(group: string): string | undefined {
  const saved = readTextFile(join(group, '.cwd'))?.trim();
  if (saved !== undefined) return saved;
  const name = basename(group);
  try {
    return /%2f|%5c/i.test(name) ? decodeURIComponent(name) : undefined;
  } catch {
    return undefined;
  }
}
