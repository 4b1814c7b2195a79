import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import {
  type Description,
  directoryOf,
  fingerprintOf,
  firstPromptIn,
  isoTime,
  jsonText,
  placeEvents,
  type ReadEvent,
  readDocument,
  readTextFile,
  type Source,
  toolCall,
} from '@confer/adapter-kit';
import { INDEX_FILE } from './list.js';
import { type Entry, indexSchema, type Session, sessionSchema } from './records.js';
import { usageOf } from './usage.js';

const PLACEHOLDER_TITLES = ['Untitled Session', 'New Session'];
const PATH_ARGUMENTS = ['filepath', 'file_path', 'path'];

/** The index as last read, so that describing all sessions reads it once. */
let lastIndex: { stamp: string; dates: Map<string, string> } | undefined;

export function describe({ id, path }: Source): Description | undefined {
  const session = readDocument(path, sessionSchema);
  if (session.history.length === 0) return undefined;
  const { title = '', workspaceDirectory } = session;
  return {
    facts: {
      bytes: statSync(path).size,
      cwd: directoryOf(workspaceDirectory),
      title: PLACEHOLDER_TITLES.includes(title) ? undefined : title,
      firstPrompt: firstPromptIn(eventsIn(path, session)),
      // Nothing in a session has a time.
      createdAt: creationTime(join(dirname(path), INDEX_FILE), id),
      updatedAt: isoTime(statSync(path).mtimeMs),
    },
  };
}

export function* events({ path }: Source): Generator<ReadEvent> {
  const session = readDocument(path, sessionSchema);
  yield* eventsIn(path, session);
  yield* usageOf(session);
}

function creationTime(indexFile: string, id: string): string | undefined {
  const stamp = `${indexFile} ${fingerprintOf(indexFile)}`;
  if (lastIndex?.stamp !== stamp) {
    const rows = jsonText(indexSchema).parse(readTextFile(indexFile)) ?? [];
    lastIndex = { stamp, dates: new Map(rows.map(({ sessionId, dateCreated }) => [sessionId, dateCreated])) };
  }
  const date = lastIndex.dates.get(id);
  return isoTime(Number(date) || date);
}

function* eventsIn(path: string, { history }: Session): Generator<ReadEvent> {
  const answered = new Set<string | undefined>();
  for (const [row, entry] of history.entries()) {
    if (!entry) yield { type: 'skipped', reason: 'corrupt' };
    else yield* placeEvents(eventsOf(entry, answered), { location: { path, row: String(row) } });
  }
}

/** `answered` has the calls whose result was given with the call. The editor extensions save it again as an entry. */
function eventsOf(entry: Entry, answered: Set<string | undefined>): ReadEvent[] {
  const { role, content, toolCallId: callId } = entry.message;
  const text = content.map((part) => (part.type === 'imageUrl' ? '[image]' : part.text)).join('\n');
  switch (role) {
    case 'user':
      return [
        { type: 'text', role, text },
        ...entry.contextItems.map((item): ReadEvent => ({ type: 'context', text: item.content ?? '' })),
      ];
    case 'assistant':
      return replyEvents(entry, text, answered);
    case 'thinking':
      return [{ type: 'reasoning', text }];
    case 'tool':
      return answered.has(callId) ? [] : [{ type: 'tool_result', callId, text }];
    case 'system':
      return [];
    default:
      return [{ type: 'unknown', recordType: `message/${role}` }];
  }
}

function replyEvents(entry: Entry, text: string, answered: Set<string | undefined>): ReadEvent[] {
  const { message, toolCallStates: states, reasoning, conversationSummary: summary } = entry;
  const decoded: ReadEvent[] = [
    { type: 'settings', model: message.usage?.model },
    { type: 'reasoning', text: reasoning?.text ?? '' },
  ];
  // The CLI's summary is an entry of its own. The editor extensions put theirs on a real reply.
  if (text !== summary) decoded.push({ type: 'text', role: 'assistant', text });
  const calls =
    states.length > 0 ? states : message.toolCalls.map((call) => ({ toolCall: call, status: '', output: [] }));
  for (const { toolCall: call, status, output } of calls) {
    const callId = call.id;
    decoded.push(toolCall(call.function.name, call.function.arguments, { callId, pathArguments: PATH_ARGUMENTS }));
    if (output.length === 0) continue;
    answered.add(callId);
    const result = output.map((item) => item.content).join('\n');
    decoded.push({ type: 'tool_result', callId, isError: status === 'errored', text: result });
  }
  if (summary !== undefined) decoded.push({ type: 'compaction', text: summary });
  return decoded;
}
