import { statSync } from 'node:fs';
import {
  asDetail,
  blockEvents,
  type Description,
  type Facts,
  firstPrompt,
  isoTime,
  type LogFormat,
  lastTimestamp,
  maybe,
  maybeFlag,
  maybeText,
  messageBlocks,
  type ReadEvent,
  type ReadOptions,
  readLog,
  readRecords,
  type Source,
} from '@confer/adapter-kit';
import * as z from 'zod';
import { modelName, usageOf } from './usage.js';

const PLACEHOLDER_TITLE = 'New Session';
const BOOKKEEPING = ['session_start', 'session_end', 'agent_turn_outcome', 'todo_state'];
const REMINDER = /^\s*<system-(reminder|notification)>[\s\S]*<\/system-\1>\s*$/;

const headerSchema = z.object({
  type: z.literal('session_start'),
  cwd: maybeText,
  title: maybeText,
  sessionTitle: maybeText,
  isSessionTitleManuallySet: maybeFlag,
  /** The session that was forked or, without `forkedAtMessageId`, compacted. */
  parent: maybeText,
  forkedAtMessageId: maybeText,
  callingSessionId: maybeText,
});
type Header = z.infer<typeof headerSchema>;

const recordSchema = z.object({
  type: z.string(),
  timestamp: maybeText,
  summaryText: maybeText,
  message: maybe(
    z.object({
      role: z.enum(['user', 'assistant']),
      content: messageBlocks,
      visibility: maybeText,
      modelId: maybeText,
      reasoningEffort: maybeText,
    }),
  ),
});
type DroidRecord = z.infer<typeof recordSchema>;

const format: LogFormat<DroidRecord, null> = {
  record: recordSchema,
  timestamp: (record) => record.timestamp,
  initialState: () => null,
  decode({ type, message, summaryText = '' }) {
    if (type === 'message') return message ? messageEvents(message) : [{ type: 'skipped', reason: 'corrupt' }];
    if (type === 'compaction_state') return [{ type: 'compaction', text: summaryText }];
    return BOOKKEEPING.includes(type) ? [] : [{ type: 'unknown', recordType: type }];
  },
};

export async function* events(source: Source, { checkpoint }: ReadOptions): AsyncIterable<ReadEvent> {
  yield* readLog(source.path, format, checkpoint);
  const header = await readHeader(source.path);
  yield* usageOf(source, header?.forkedAtMessageId ? undefined : header?.parent);
}

export async function describe({ path }: Source): Promise<Description> {
  const header = await readHeader(path);
  let createdAt: string | undefined;
  const prompt = await firstPrompt(path, format, ({ timestamp }) => {
    createdAt ??= isoTime(timestamp);
  });
  const facts: Facts = {
    bytes: statSync(path).size,
    cwd: header?.cwd,
    firstPrompt: prompt,
    createdAt,
    updatedAt: await lastTimestamp(path),
  };

  const title = header?.sessionTitle ?? header?.title ?? PLACEHOLDER_TITLE;
  // Until one is generated, the title is the first prompt, cut where a secret may no longer be recognised.
  const isPrompt = prompt?.startsWith(title.replace(/(\.\.\.|…)$/, ''));
  if (header?.isSessionTitleManuallySet) facts.name = title;
  else if (title !== PLACEHOLDER_TITLE && !isPrompt) facts.title = title;

  if (header?.callingSessionId) facts.parent = { id: header.callingSessionId, relation: 'subagent' };
  else if (header?.parent) facts.parent = { id: header.parent, relation: 'fork' };
  return { facts };
}

async function readHeader(path: string): Promise<Header | undefined> {
  for await (const first of readRecords(path, z.looseObject({}))) return headerSchema.safeParse(first).data;
  return undefined;
}

function messageEvents(message: NonNullable<DroidRecord['message']>): ReadEvent[] {
  const { role, content, visibility, modelId, reasoningEffort } = message;
  const said = content.flatMap((block) => {
    const decoded = blockEvents(role, block);
    const isInjected = visibility === 'llm_only' || (role === 'user' && REMINDER.test(block.text ?? ''));
    return isInjected ? asDetail('context', decoded) : decoded;
  });
  return [{ type: 'settings', model: modelName(modelId), effort: reasoningEffort }, ...said];
}
