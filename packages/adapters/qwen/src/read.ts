import {
  asDetail,
  type Description,
  describeTail,
  type Facts,
  findLatest,
  firstPrompt,
  hashText,
  isoTime,
  type Json,
  type LogFormat,
  lastTimestamp,
  partEvents,
  type ReadEvent,
  type ReadOptions,
  readJsonFile,
  readLog,
} from '@confer/adapter-kit';
import type * as z from 'zod';
import type { QwenSource } from './list.js';
import { type QwenRecord, recordSchema, type State, subagentSchema, TAIL, titleSchema } from './records.js';
import { usageOf } from './usage.js';

const LATEST = { title: { marker: 'Title"', schema: titleSchema } };
const BOOKKEEPING =
  /^(ui_telemetry|custom_title|rewind|at_command|parent_session|session_\w+|\w+_(snapshot|checkpoint))$/;

export function events(source: QwenSource, { checkpoint }: ReadOptions): AsyncIterable<ReadEvent> {
  return readLog(source.path, formatOf(source), checkpoint);
}

export async function describe(source: QwenSource, earlier?: Json): Promise<Description> {
  const { path, parentId, archived } = source;
  let first: QwenRecord | undefined;
  const prompt = await firstPrompt(path, formatOf(source), (record) => {
    first ??= record;
  });
  const { latest, checkpoint } = await findLatest(path, LATEST, earlier);
  const { customTitle, titleSource = 'manual' } = latest.title?.systemPayload ?? {};
  const facts: Facts = {
    ...(await describeTail(path, TAIL)),
    cwd: first?.cwd,
    name: titleSource === 'manual' ? customTitle : undefined,
    title: customTitle ?? subagentOf(source)?.description,
    firstPrompt: prompt,
    createdAt: isoTime(first?.timestamp),
    updatedAt: await lastTimestamp(path),
    archived,
  };
  if (parentId) facts.parent = { id: parentId, relation: 'subagent' };
  else if (first?.forkedFrom) facts.parent = { id: first.forkedFrom.sessionId, relation: 'fork' };
  return { facts, checkpoint };
}

function subagentOf({ path, parentId }: QwenSource): z.infer<typeof subagentSchema> | undefined {
  return parentId ? readJsonFile(path.replace(/\.jsonl$/, '.meta.json'), subagentSchema) : undefined;
}

function formatOf(source: QwenSource): LogFormat<QwenRecord, State> {
  const subagentModel = subagentOf(source)?.persistedCliFlags?.model;
  return {
    record: recordSchema,
    timestamp: (record) => record.timestamp,
    initialState: () => ({ possibleCommand: null, commands: [], hasTelemetry: false }),
    link(record, state) {
      noteCommand(record, state);
      return record.uuid ? { type: 'entry', id: record.uuid, parent: record.parentUuid } : undefined;
    },
    salvage(head) {
      const parent = /"parentUuid":\s*"([^"]+)"/.exec(head)?.[1];
      return parent ? { type: 'lost', parent } : undefined;
    },
    isSettled: (state) => state.possibleCommand === null,
    topicOf: (prompt) => prompt.replace(/^\/[\w-]+$/, ''),
    decode: eventsOf,
    usage: (record, state) => usageOf(record, state, subagentModel),
  };
}

/** An editor sends a built-in command as an ordinary prompt. Only its result, some lines later, tells it apart. */
function noteCommand({ type, uuid = '', message, systemPayload }: QwenRecord, state: State): void {
  if (type !== 'system') {
    const text = (type === 'user' && message?.parts[0]?.text) || '';
    state.possibleCommand = text.startsWith('/') ? { uuid, hash: hashText(text) } : null;
  } else if (
    systemPayload?.phase === 'result' &&
    state.possibleCommand?.hash === hashText(systemPayload.rawCommand ?? '')
  ) {
    state.commands.push(state.possibleCommand.uuid);
    state.possibleCommand = null;
  }
}

function eventsOf(record: QwenRecord, state: State): ReadEvent[] {
  const { type, uuid = '', provenance = 'real_user', model } = record;
  const parts = record.message?.parts ?? [];
  if (type === 'system') return systemEvents(record);
  if (type === 'assistant') return [{ type: 'settings', model }, ...parts.flatMap((part) => partEvents(type, part))];
  if (type !== 'user' && type !== 'tool_result') return [{ type: 'unknown', recordType: type }];

  const decoded = parts.flatMap((part) => partEvents('user', part));
  if (state.commands.includes(uuid)) {
    state.commands = state.commands.filter((other) => other !== uuid);
    return asDetail('command', decoded);
  }
  return type === 'user' && provenance === 'real_user' ? decoded : asDetail('context', decoded);
}

function systemEvents({ subtype = '', systemPayload: payload }: QwenRecord): ReadEvent[] {
  if (subtype === 'chat_compression') {
    return [{ type: 'compaction', text: payload?.compressedHistory?.[0]?.parts[0]?.text ?? '' }];
  }
  if (subtype === 'slash_command') {
    return payload?.phase === 'invocation' ? [{ type: 'command', text: payload.rawCommand ?? '' }] : [];
  }
  return BOOKKEEPING.test(subtype) ? [] : [{ type: 'unknown', recordType: `system/${subtype}` }];
}
