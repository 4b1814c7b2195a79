import { statSync } from 'node:fs';
import { basename, join } from 'node:path';
import {
  asDetail,
  type Description,
  firstPromptIn,
  isoTime,
  type MessagePart,
  partEvents,
  placeEvents,
  type ReadEvent,
  readJsonFile,
  readTextFile,
  toolCall,
} from '@confer/adapter-kit';
import * as z from 'zod';
import type { GeminiSource } from './list.js';
import { type Message, textOf } from './records.js';
import { replay, type Session } from './replay.js';

/** Text in a user's message that nobody said. */
const UNSAID = [
  [/^\s*<(session|loaded)_context>/, 'context'],
  [/^\s*<state_snapshot>/, 'compaction'],
  [/^I ran the following shell command:/, 'shell'],
] as const;
const INTERRUPTED = '[The previous response was interrupted';
const NOTICES = ['info', 'warning', 'error'];

const projectsSchema = z.object({ projects: z.record(z.string(), z.string()) });

export async function describe({ path, projectFolder, parentId }: GeminiSource): Promise<Description> {
  const session = await replay(path);
  return {
    facts: {
      bytes: statSync(path).size,
      cwd: directoryOfProject(projectFolder),
      title: session.summary,
      firstPrompt: firstPromptIn(conversationOf(path, session)),
      createdAt: isoTime(session.startTime),
      updatedAt: isoTime([...session.messages.values()].at(-1)?.timestamp ?? session.startTime),
      parent: parentId ? { id: parentId, relation: 'subagent' } : undefined,
    },
  };
}

export async function* events({ path }: GeminiSource): AsyncGenerator<ReadEvent> {
  const session = await replay(path);
  yield* session.reports;
  yield* conversationOf(path, session);
}

function directoryOfProject(folder: string): string | undefined {
  const marked = readTextFile(join(folder, '.project_root'))?.trim();
  if (marked) return marked;
  const { projects = {} } = readJsonFile(join(folder, '..', '..', 'projects.json'), projectsSchema) ?? {};
  return Object.keys(projects).find((cwd) => projects[cwd] === basename(folder));
}

function* conversationOf(path: string, { messages }: Session): Generator<ReadEvent> {
  const answered = new Set<string>();
  for (const message of messages.values()) {
    const place = { timestamp: isoTime(message.timestamp), location: { path, offset: message.offset } };
    for (const event of placeEvents(eventsOf(message), place)) {
      // A result is saved twice: with its call, and as a user's message.
      if (event.type === 'tool_result' && event.callId) {
        if (answered.has(event.callId)) continue;
        answered.add(event.callId);
      }
      yield event;
    }
  }
}

function eventsOf(message: Message): ReadEvent[] {
  const { type = 'untyped' } = message;
  if (type === 'user') return promptEvents(message);
  if (type === 'gemini') return replyEvents(message);
  return NOTICES.includes(type) ? [] : [{ type: 'unknown', recordType: type }];
}

function promptEvents({ content, displayContent }: Message): ReadEvent[] {
  if (content.some((part) => part.functionResponse)) return asDetail('context', content.flatMap(userPartEvents));
  if (displayContent.length === 0) return content.flatMap(userPartEvents);
  const attachments = content.filter((part) => part.inlineData);
  return [...[...displayContent, ...attachments].flatMap(userPartEvents), { type: 'context', text: textOf(content) }];
}

function userPartEvents(part: MessagePart): ReadEvent[] {
  const [, type] = UNSAID.find(([pattern]) => pattern.test(part.text ?? '')) ?? [];
  return type ? asDetail(type, partEvents('user', part)) : partEvents('user', part);
}

function replyEvents({ content, thoughts, toolCalls, model }: Message): ReadEvent[] {
  const text = textOf(content);
  if (text.startsWith(INTERRUPTED)) return [];
  // After a resume, the thinking and the calls are in the content as well.
  const inContent = (field: keyof MessagePart): ReadEvent[] =>
    content.filter((part) => part[field]).flatMap((part) => partEvents('assistant', part));
  const thinking = thoughts.map(
    ({ subject, description }): ReadEvent => ({
      type: 'reasoning',
      text: [subject, description].filter(Boolean).join(': '),
    }),
  );
  const calls = toolCalls.flatMap(({ id, name, args, result }) => [
    toolCall(name, args, { callId: id }),
    ...result.filter((part) => part.functionResponse).flatMap((part) => partEvents('user', part)),
  ]);
  return [
    { type: 'settings', model },
    ...(thinking.length > 0 ? thinking : inContent('thought')),
    { type: 'text', role: 'assistant', text },
    ...(calls.length > 0 ? calls : inContent('functionCall')),
  ];
}
