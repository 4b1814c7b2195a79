import { type ContentEvent, type Facts, isoTime, plainText, type ReadEvent, toolCall } from '@confer/adapter-kit';
import type { GeminiSource } from './list.js';
import { type Message, type Part, textOf } from './records.js';
import type { Session } from './replay.js';

/** Text in a user's message that nobody said. */
const UNSAID: [RegExp, 'context' | 'compaction' | 'shell'][] = [
  [/^\s*<(session|loaded)_context>/, 'context'],
  [/^\s*<state_snapshot>/, 'compaction'],
  [/^I ran the following shell command:/, 'shell'],
];
const INTERRUPTED = '[The previous response was interrupted';
const NOTICES = ['info', 'warning', 'error'];

export function* eventsOf(path: string, { messages, reports }: Session): Generator<ReadEvent> {
  yield* reports;
  const answered = new Set<string | undefined>();
  for (const message of messages.values()) {
    const { type = 'untyped', timestamp, offset } = message;
    if (type !== 'user' && type !== 'gemini') {
      if (!NOTICES.includes(type)) yield { type: 'unknown', recordType: type };
      continue;
    }
    for (const event of type === 'user' ? fromUser(message) : fromGemini(message)) {
      // A result is saved twice: with its call, and as a user's message.
      if (event.type === 'tool_result' && event.callId && answered.has(event.callId)) continue;
      if (event.type === 'tool_result') answered.add(event.callId);
      yield { ...event, timestamp: isoTime(timestamp), location: { path, offset } };
    }
  }
}

export function factsOf({ path, cwd, parentId }: GeminiSource, session: Session): Facts {
  const events = [...eventsOf(path, session)];
  const prompt = events.find((event) => event.type === 'text' && event.role === 'user');
  return {
    cwd,
    title: session.summary,
    firstPrompt: prompt && 'text' in prompt ? prompt.text : undefined,
    createdAt: isoTime(session.startTime),
    updatedAt: isoTime([...session.messages.values()].at(-1)?.timestamp ?? session.startTime),
    parent: parentId ? { id: parentId, relation: 'subagent' } : undefined,
  };
}

function fromUser({ content, displayContent }: Message): ContentEvent[] {
  const results = content.flatMap((part) => resultIn(part));
  if (results.length > 0) return results;
  const images = content.flatMap(({ inlineData }) => (inlineData?.mimeType?.startsWith('image/') ? '[image]' : []));
  const isExpanded = displayContent.length > 0;
  const said = (isExpanded ? displayContent : content).flatMap(({ text }) => text ?? []);
  const events = [...said, ...images].map((text): ContentEvent => {
    const [, type] = UNSAID.find(([pattern]) => pattern.test(text)) ?? [];
    return type ? { type, text } : { type: 'text', role: 'user', text };
  });
  return isExpanded ? [...events, { type: 'context', text: textOf(content) }] : events;
}

function fromGemini({ content, thoughts, toolCalls }: Message): ContentEvent[] {
  const text = textOf(content);
  if (text.startsWith(INTERRUPTED)) return [];
  // After a resume, the thinking and the calls are in the content as well.
  const thinking =
    thoughts.length > 0
      ? thoughts.map(({ subject, description }) => [subject, description].filter(Boolean).join(': '))
      : content.flatMap((part) => (part.thought && part.text) || []);
  const calls =
    toolCalls.length > 0
      ? toolCalls
      : content.flatMap(({ functionCall }) => (functionCall ? { ...functionCall, result: [], status: undefined } : []));
  return [
    ...thinking.map((thought): ContentEvent => ({ type: 'reasoning', text: thought })),
    ...(text.trim() ? [{ type: 'text', role: 'assistant', text } as const] : []),
    ...calls.flatMap(({ id, name, args, result, status }) => [
      toolCall(name, args, { callId: id }),
      ...result.flatMap((part) => resultIn(part, status === 'error')),
    ]),
  ];
}

function resultIn({ functionResponse: result }: Part, isError?: boolean): ContentEvent[] {
  return result ? [{ type: 'tool_result', callId: result.id, text: plainText(result.response), isError }] : [];
}
