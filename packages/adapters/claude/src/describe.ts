import { join } from 'node:path';
import {
  type Description,
  describeTail,
  type Facts,
  findLatest,
  firstPrompt,
  isoTime,
  type Json,
  lastTimestamp,
  maybeFlag,
  maybeText,
  messageBlocks,
  readJsonFile,
} from '@confer/adapter-kit';
import * as z from 'zod';
import { formatOf } from './events.js';
import type { ClaudeSource } from './list.js';
import { type ClaudeRecord, textOf } from './records.js';

const chosenTitleSchema = z.object({ customTitle: z.string() });
const subagentMetaSchema = z.object({ description: maybeText });
const taskSchema = z.object({ title: maybeText, isArchived: maybeFlag });

const LATEST = {
  chosen: { marker: 'Title"', schema: chosenTitleSchema },
  generated: { marker: 'Title"', schema: z.object({ aiTitle: z.string() }) },
  relocated: { marker: 'Cwd"', schema: z.object({ relocatedCwd: z.string().min(1) }) },
  // `--fork-session` leaves no other trace of the parent than this field on the copied replies.
  copied: { marker: 'SessionId"', schema: z.object({ requestSessionId: z.string() }) },
};

const TAIL = {
  failure: {
    marker: 'ApiErrorMessage"',
    schema: z
      .object({ isApiErrorMessage: z.literal(true), message: z.object({ content: messageBlocks }) })
      .transform(({ message }) => textOf(message.content)),
  },
  // People try again, or type /exit, so only a real reply counts. Made-up ones name no model.
  progress: z.object({
    type: z.literal('assistant'),
    message: z.object({ model: z.string().regex(/^[^<]/).optional() }),
  }),
  branch: { marker: 'Branch"', schema: z.object({ gitBranch: z.string() }).transform(({ gitBranch }) => gitBranch) },
};

export async function describe(source: ClaudeSource, checkpoint?: Json): Promise<Description> {
  const { path, isSubagent } = source;
  const head: Partial<ClaudeRecord> = {};
  const summaries: ClaudeRecord[] = [];
  const prompt = await firstPrompt(path, formatOf(source, false), (record) => {
    head.cwd ??= record.cwd;
    head.timestamp ??= record.timestamp;
    head.sessionId ??= record.sessionId;
    head.forkedFrom ??= record.forkedFrom;
    if (record.type === 'summary') summaries.push(record);
  });
  const found = await findLatest(path, LATEST, checkpoint);
  const { chosen, generated, relocated, copied } = found.latest;

  const stem = path.slice(0, -'.jsonl'.length);
  const { branch, ...tail } = await describeTail(path, TAIL);
  const facts: Facts = {
    ...tail,
    // It is HEAD outside a repository too.
    branch: branch === 'HEAD' ? undefined : branch,
    cwd: relocated?.relocatedCwd ?? head.cwd,
    firstPrompt: prompt,
    createdAt: isoTime(head.timestamp),
    updatedAt: await lastTimestamp(path),
  };
  if (isSubagent) {
    facts.title = readJsonFile(`${stem}.meta.json`, subagentMetaSchema)?.description;
    facts.parent = { id: source.parentId ?? head.sessionId, relation: 'subagent' };
  } else {
    facts.name = (chosen ?? readJsonFile(join(stem, 'custom-title.json'), chosenTitleSchema))?.customTitle;
    const task = source.taskFile ? readJsonFile(source.taskFile, taskSchema) : undefined;
    if (task?.isArchived) facts.archived = true;
    facts.title = task?.title ?? generated?.aiTitle ?? (await ownSummary(path, summaries.at(-1)));
    const parentId = [copied?.requestSessionId, head.forkedFrom?.sessionId].find((id) => id && id !== source.id);
    if (parentId) facts.parent = { id: parentId, relation: 'fork' };
  }
  return { facts, checkpoint: found.checkpoint };
}

/** Early versions head a file with summaries that often describe other sessions: the one that owns the leaf. */
async function ownSummary(path: string, summary: ClaudeRecord | undefined): Promise<string | undefined> {
  if (!summary?.leafUuid) return undefined;
  const leaf = { marker: summary.leafUuid, schema: z.object({ uuid: z.literal(summary.leafUuid) }) };
  return (await findLatest(path, { leaf })).latest.leaf ? summary.summary : undefined;
}
