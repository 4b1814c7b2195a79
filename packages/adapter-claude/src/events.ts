import { join } from 'node:path';
import {
  hashText,
  type Link,
  type LogFormat,
  plainText,
  type ReadEvent,
  type ReadOptions,
  readLog,
  readTextFile,
  toolCall,
} from '@confer/adapter-kit';
import type { ClaudeSource } from './list.js';
import { type Block, BOOKKEEPING, type ClaudeRecord, contentSchema, recordSchema, textOf } from './records.js';
import { promptEvents } from './user-text.js';

const PATH_ARGUMENTS = ['file_path', 'notebook_path'];
const SAVED_OUTPUT = /^<persisted-output>\n[^\n]*[\\/]tool-results[\\/]([\w.-]+)\r?\n/;
const REMEMBERED_QUEUED_PROMPTS = 16;

type State = {
  /** One reply spans several records with one message id. The two passes each follow it. */
  linkedReply: string;
  decodedReply: string;
  blocksOfReply: number[];
  queuedPrompts: string[];
};

export function events(source: ClaudeSource, { checkpoint, details }: ReadOptions): AsyncIterable<ReadEvent> {
  return readLog(source.path, formatOf(source, details), checkpoint);
}

export function formatOf(source: ClaudeSource, details: boolean): LogFormat<ClaudeRecord, State> {
  // Early versions wrote a sub-agent's records into its parent's file.
  const isForeign = (record: ClaudeRecord): boolean => record.isSidechain === true && !source.isSubagent;
  const resultOf = (block: Block): ReadEvent[] => (details ? [toolResult(block, source)] : []);
  return {
    record: recordSchema,
    timestamp: (record) => record.timestamp,
    initialState: () => ({ linkedReply: '', decodedReply: '', blocksOfReply: [], queuedPrompts: [] }),
    link: (record, state) => (isForeign(record) ? undefined : linkOf(record, state)),
    salvage(head) {
      const parent = /"parentUuid":\s*"([^"]+)"/.exec(head)?.[1];
      return parent ? { type: 'lost', parent } : undefined;
    },
    decode(record, state) {
      const decoded = eventsOf(record, state, resultOf);
      if (!isForeign(record)) return decoded;
      return decoded.flatMap((event) =>
        'text' in event ? { type: 'tool_result', name: 'sub-agent', text: event.text } : [],
      );
    },
  };
}

function linkOf(record: ClaudeRecord, state: State): Link | undefined {
  const { type, uuid: id, parentUuid, message } = record;
  if (type === 'last-prompt' && record.rewound) return { type: 'jump', to: record.leafUuid ?? null };
  if (id === undefined || parentUuid === undefined) return undefined;
  if (record.subtype === 'compact_boundary') {
    return { type: 'entry', id, parent: parentUuid ?? record.logicalParentUuid, replayFollows: true };
  }
  const continuesReply = type === 'assistant' && message?.id === state.linkedReply;
  if (type === 'assistant') state.linkedReply = message?.id ?? '';
  const sameStep = continuesReply || type === 'progress' || message?.content.some(isToolResult);
  return { type: 'entry', id, parent: parentUuid, sameStep };
}

function eventsOf(record: ClaudeRecord, state: State, resultOf: (block: Block) => ReadEvent[]): ReadEvent[] {
  const { type, message } = record;
  switch (type) {
    case 'user':
    case 'assistant':
      if (!message) return [{ type: 'skipped', reason: 'corrupt' }];
      if (type === 'assistant') return replyEvents(record, message, state);
      if (!message.content.some(isToolResult)) return userEvents(record, message.content, state);
      return message.content.flatMap((block) => (isToolResult(block) ? resultOf(block) : context([block])));
    case 'attachment':
      return queuedEvents(record, state);
    case 'system':
      return record.subtype === 'local_command' ? [{ type: 'command', text: record.content ?? '' }] : [];
    case 'permission-mode':
      return [{ type: 'settings', permissionMode: record.permissionMode }];
    default:
      return BOOKKEEPING.has(type) ? [] : [{ type: 'unknown', recordType: type }];
  }
}

function userEvents(record: ClaudeRecord, content: Block[], state: State): ReadEvent[] {
  if (record.isCompactSummary) return [{ type: 'compaction', text: textOf(content) }];
  if (record.isMeta || record.origin?.kind === 'task-notification') return context(content);
  if (record.uuid && state.queuedPrompts.includes(record.uuid)) return [];
  return [...promptEvents(content), { type: 'settings', permissionMode: record.permissionMode }];
}

/** A prompt typed while a tool runs is saved only as an attachment. */
function queuedEvents({ attachment }: ClaudeRecord, state: State): ReadEvent[] {
  if (attachment?.type !== 'queued_command') return [];
  const { prompt, commandMode = 'prompt', origin, isMeta, source_uuid: id } = attachment;
  if (commandMode !== 'prompt' || isMeta || (origin?.kind ?? 'human') !== 'human') return context(prompt);
  if (id && state.queuedPrompts.includes(id)) return [];
  if (id) state.queuedPrompts = [...state.queuedPrompts, id].slice(-REMEMBERED_QUEUED_PROMPTS);
  return promptEvents(prompt);
}

function replyEvents(record: ClaudeRecord, message: NonNullable<ClaudeRecord['message']>, state: State): ReadEvent[] {
  const { id, model, content } = message;
  const isPlaceholder = model === '<synthetic>' || textOf(content) === 'No response requested.';
  if (record.isApiErrorMessage || isPlaceholder) return context(content);
  if (id !== state.decodedReply) state.blocksOfReply = [];
  state.decodedReply = id ?? '';

  const decoded: ReadEvent[] = [{ type: 'settings', model, effort: record.effort }];
  for (const block of content) {
    const body = block.id ?? block.text ?? block.thinking ?? plainText(block.input);
    const identity = hashText(`${block.type}:${body.length}:${body.slice(0, 64)}:${body.slice(-64)}`);
    if (state.blocksOfReply.includes(identity)) continue;
    state.blocksOfReply.push(identity);
    if (block.type?.endsWith('tool_use')) {
      decoded.push(toolCall(block.name, block.input, { callId: block.id, pathArguments: PATH_ARGUMENTS }));
    } else if (block.type?.endsWith('tool_result')) {
      decoded.push({ type: 'tool_result', callId: block.tool_use_id, text: plainText(block.content) });
    } else if (block.type === 'thinking') {
      decoded.push({ type: 'reasoning', text: block.thinking ?? '' });
    } else {
      decoded.push({ type: 'text', role: 'assistant', text: textOf([block]) });
    }
  }
  return decoded;
}

function toolResult(block: Block, { outputFolder }: ClaudeSource): ReadEvent {
  const inline = textOf(contentSchema.parse(block.content));
  // Only the file's name is taken from the transcript, so it cannot point outside the session's folder.
  const savedAs = SAVED_OUTPUT.exec(inline)?.[1];
  const text = (savedAs && readTextFile(join(outputFolder, savedAs))) || inline;
  return { type: 'tool_result', callId: block.tool_use_id, isError: block.is_error, text };
}

function context(blocks: Block[]): ReadEvent[] {
  return [{ type: 'context', text: textOf(blocks) }];
}

function isToolResult(block: Block): boolean {
  return block.type === 'tool_result';
}
