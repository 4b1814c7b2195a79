import { shorten } from '@confer/host';
import type { Detail, Json, Message, ModelCall, ReadEvent, SessionSettings, Todo } from '@confer/protocol';
import { ChangedPaths } from './changed-paths.js';
import type { ContentEvent } from './events.js';

/** One message holds at most this much text, and as much again in details. */
const MAX_MESSAGE_CHARACTERS = 32 * 1024 * 1024;

export interface FoldedMessage extends Message {
  /** The files that its tools read or changed, as the agent named them. */
  paths: string[];
  /** Those that they changed. Absent when there are none. */
  changedPaths?: string[];
  /** The byte offset of its first record. */
  offset?: number;
  /** Set when `FoldOptions.flag` held for one of its events. */
  flagged?: boolean;
}

/** What a read found besides messages. `foldMessages` fills it in as it goes. */
export interface ReadReport {
  corrupt: number;
  oversized: number;
  unknown: Map<string, number>;
  gaps: string[];
  settings: SessionSettings;
  /** In order, and absent when there were none. `distinctCalls` takes out those that were given again. */
  calls?: ModelCall[];
  checkpoint?: Json;
}

export function newReport(): ReadReport {
  return { corrupt: 0, oversized: 0, unknown: new Map(), gaps: [], settings: {} };
}

export interface FoldOptions {
  report?: ReadReport;
  /** For a read from a checkpoint: the last message so far. It comes out again first, unless the read restarts. */
  continuing?: FoldedMessage;
  /** Applied to each text and path. */
  clean?: (text: string) => string;
  /** Picks and may change the details to keep. Without it, messages have none. */
  detail?: (detail: Detail) => Detail | undefined;
  flag?: (event: ContentEvent) => boolean;
  /** Told of each rewind, with the message that it follows as far as that has come. */
  onRewind?: (event: Extract<ReadEvent, { type: 'rewind' }>, after: FoldedMessage | undefined) => void;
}

/** Folds events into messages: one for each role's whole turn. Details never start a message. */
export async function* foldMessages(
  events: AsyncIterable<ReadEvent>,
  { report = newReport(), continuing, clean = (text) => text, detail, flag, onRewind }: FoldOptions = {},
): AsyncGenerator<FoldedMessage> {
  let open = continuing && structuredClone(continuing);
  let paths = new Set(open?.paths);
  /** Details that belong to the next message: those before the first, and reasoning before a reply. */
  let waiting: Detail[] = [];
  const changes = new ChangedPaths();
  let detailCharacters = 0;

  function reportCut(): void {
    const gap = `message ${open?.index ?? 0} is cut short: it has over ${MAX_MESSAGE_CHARACTERS} characters`;
    if (report.gaps.at(-1) !== gap) report.gaps.push(gap);
  }

  function addText(message: FoldedMessage, text: string): void {
    const joined = message.text ? `${message.text}\n\n${text}` : text;
    if (joined.length > MAX_MESSAGE_CHARACTERS) reportCut();
    if (message.text.length < MAX_MESSAGE_CHARACTERS - 1) message.text = shorten(joined, MAX_MESSAGE_CHARACTERS);
  }

  function addDetail({ type, text, name, callId, isError, exitCode, changedFiles, isPlan, todos }: Detail): void {
    if (type === 'reasoning' && !text) return;
    const kept = detail?.({ type, text, name, callId, isError });
    if (!kept) return;
    const effects = {
      ...(changedFiles && { changedFiles: changedFiles.map(clean) }),
      ...(exitCode !== undefined && { exitCode }),
      ...(isPlan && { isPlan }),
      ...(todos && { todos: { ...todos, items: todos.items.map(cleanTodo) } }),
    };
    detailCharacters += kept.text.length;
    if (detailCharacters > MAX_MESSAGE_CHARACTERS) reportCut();
    else if (!open || (type === 'reasoning' && open.role === 'user')) waiting.push({ ...kept, textOffset: 0 });
    else open.details?.push({ ...kept, ...effects, textOffset: open.text.length });
  }

  function cleanTodo({ id, text, state }: Todo): Todo {
    return { id: id && clean(id), text: text && clean(text.toWellFormed()), state };
  }

  function startMessage(role: Message['role'], event: ContentEvent): FoldedMessage {
    const message = newMessage(open ? open.index + 1 : 0, role, event);
    if (detail) message.details = waiting;
    waiting = [];
    paths = new Set();
    detailCharacters = 0;
    return message;
  }

  function addToolUse(message: FoldedMessage, event: Exclude<ContentEvent, { type: 'text' }>): void {
    if (event.type === 'tool_call') {
      const name = clean((event.name ?? 'tool').toWellFormed());
      if (message.tools.at(-1) !== name) message.tools.push(name);
    }
    for (const path of event.paths?.map(clean) ?? []) {
      if (!paths.has(path)) message.paths.push(path);
      paths.add(path);
    }
    changes.note(message, event, clean);
  }

  for await (const event of events) {
    if (event.type === 'restart') open = undefined;
    if (event.type === 'rewind') onRewind?.(event, open);
    if (!('text' in event)) {
      note(event, report);
      continue;
    }
    const text = event.type === 'text' ? clean(event.text.toWellFormed()).trim() : '';
    const isPartOfTurn = text !== '' || event.type === 'tool_call';
    if (isPartOfTurn) {
      const role = event.type === 'text' ? event.role : 'assistant';
      if (open?.role !== role) {
        if (open) yield open;
        open = startMessage(role, event);
      }
      if (flag?.(event)) open.flagged = true;
      if (text) addText(open, text);
    }
    if (event.type === 'text') continue;
    if (open) addToolUse(open, event);
    addDetail(event);
  }
  if (!open) return;
  const textOffset = open.text.length;
  open.details &&= open.details.concat(waiting.map((last) => ({ ...last, textOffset })));
  yield open;
}

function newMessage(index: number, role: Message['role'], { timestamp, location }: ContentEvent): FoldedMessage {
  return { index, role, text: '', timestamp: timestamp ?? null, tools: [], paths: [], offset: location?.offset };
}

function note(event: Exclude<ReadEvent, ContentEvent>, report: ReadReport): void {
  if (event.type === 'skipped') report[event.reason]++;
  else if (event.type === 'gap') report.gaps.push(event.message);
  else if (event.type === 'usage') noteCall(event, report);
  else if (event.type === 'checkpoint') report.checkpoint = event.value;
  else if (event.type === 'unknown')
    report.unknown.set(event.recordType, (report.unknown.get(event.recordType) ?? 0) + 1);
  else if (event.type === 'settings') {
    for (const key of ['model', 'effort', 'permissionMode'] as const) {
      if (event[key]) report.settings[key] = event[key];
    }
  }
}

function noteCall({ type: _, ...call }: Extract<ReadEvent, { type: 'usage' }>, report: ReadReport): void {
  report.calls ??= [];
  // A streamed reply repeats its call on each of its records.
  if (call.id !== undefined && call.id === report.calls.at(-1)?.id) report.calls.pop();
  report.calls.push(call);
}
