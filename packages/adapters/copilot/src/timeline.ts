// The earliest copilot saved a session as one JSON document, whose `timeline` lists what was on the screen.
import {
  type Description,
  isoTime,
  listOf,
  maybe,
  maybeText,
  type ReadEvent,
  readJsonFile,
  toolCall,
} from '@confer/adapter-kit';
import * as z from 'zod';

const entrySchema = z.object({
  type: z.string(),
  timestamp: maybeText,
  text: maybeText,
  callId: maybeText,
  name: maybeText,
  arguments: z.unknown().optional(),
  result: maybe(z.object({ type: maybeText, log: maybeText })),
});
type Entry = z.infer<typeof entrySchema>;

const documentSchema = z.object({ sessionId: z.string(), startTime: maybeText, timeline: listOf(entrySchema) });

export function describeTimeline(path: string): Description {
  const { startTime, timeline = [] } = readJsonFile(path, documentSchema) ?? {};
  return {
    facts: {
      firstPrompt: timeline.find(({ type }) => type === 'user')?.text,
      createdAt: isoTime(startTime),
      updatedAt: isoTime(timeline.at(-1)?.timestamp ?? startTime),
    },
  };
}

export function timelineEvents(path: string): ReadEvent[] {
  const timeline = readJsonFile(path, documentSchema)?.timeline;
  if (!timeline) return [{ type: 'gap', message: `${path} is damaged, or too large to be read as one JSON document` }];
  const requested = new Set<string | undefined>();
  return timeline.flatMap((entry) => {
    const place = { timestamp: isoTime(entry.timestamp), location: { path } };
    return eventsOf(entry, requested).map((event) => ('text' in event ? { ...event, ...place } : event));
  });
}

function eventsOf(entry: Entry, requested: Set<string | undefined>): ReadEvent[] {
  const { type, text = '', callId, result } = entry;
  switch (type) {
    case 'user':
      return [{ type: 'text', role: 'user', text }];
    case 'copilot':
      return [{ type: 'text', role: 'assistant', text }];
    case 'tool_call_requested':
      requested.add(callId);
      return [toolCall(entry.name, entry.arguments, { callId })];
    case 'tool_call_completed': {
      // A finished call can take the place of its request.
      const call = requested.has(callId) ? [] : [toolCall(entry.name, entry.arguments, { callId })];
      return [...call, { type: 'tool_result', callId, isError: result?.type === 'failure', text: result?.log ?? '' }];
    }
    case 'info':
    case 'error':
      return [{ type: 'context', text }];
    default:
      return [{ type: 'unknown', recordType: `timeline/${type}` }];
  }
}
