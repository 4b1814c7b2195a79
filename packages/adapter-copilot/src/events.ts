import {
  isoTime,
  type LogFormat,
  listOf,
  maybe,
  maybeText,
  plainText,
  type ReadEvent,
  type ReadOptions,
  readLog,
  type Source,
  toolCall,
} from '@confer/adapter-kit';
import * as z from 'zod';

const BOOKKEEPING = /^(abort|system\.message|(session|assistant|model|subagent|tool|hook|skill|permission)\.\w+)$/;

const dataSchema = z.object({
  content: maybeText,
  message: maybeText,
  source: maybeText,
  infoType: maybeText,
  reasoningText: maybeText,
  summaryContent: maybeText,
  model: maybeText,
  newModel: maybeText,
  reasoningEffort: maybeText,
  context: maybe(z.object({ cwd: maybeText })),
  attachments: listOf(z.object({ displayName: maybeText, path: maybeText, mimeType: maybeText })),
  toolRequests: listOf(z.object({ toolCallId: maybeText, name: maybeText, arguments: z.unknown().optional() })),
  toolCallId: maybeText,
  arguments: maybe(z.object({ command: maybeText })),
  success: maybe(z.boolean()),
  isUserRequested: maybe(z.boolean()),
  result: maybe(z.object({ content: maybeText })),
  error: z.unknown().optional(),
});

const recordSchema = z.object({
  type: z.string(),
  timestamp: maybeText,
  agentId: maybeText,
  data: z.preprocess((data) => data ?? {}, dataSchema),
});
type CopilotRecord = z.infer<typeof recordSchema>;

export const format: LogFormat<CopilotRecord, null> = {
  record: recordSchema,
  timestamp: (record) => record.timestamp,
  initialState: () => null,
  decode(record) {
    const decoded = eventsOf(record);
    if (!record.agentId) return decoded;
    // A sub-agent's records are in its parent's file. They are the output of the call that started it.
    return decoded.flatMap((event) =>
      'text' in event && event.text ? { type: 'tool_result', name: 'sub-agent', text: event.text } : [],
    );
  },
};

export function events({ path }: Source, { checkpoint }: ReadOptions): AsyncIterable<ReadEvent> {
  return readLog(path, format, checkpoint);
}

function eventsOf({ type, data, timestamp }: CopilotRecord): ReadEvent[] {
  const { content = '' } = data;
  switch (type) {
    case 'user.message': {
      if (/^(system|skill)/.test(data.source ?? '')) return [{ type: 'context', text: content }];
      const labels = data.attachments.map(({ mimeType, displayName, path }) =>
        mimeType?.startsWith('image/') ? '[image]' : `[file: ${displayName ?? path}]`,
      );
      return [{ type: 'text', role: 'user', text: [...labels, content].join('\n') }];
    }
    case 'assistant.message':
      return [
        { type: 'settings', model: data.model },
        { type: 'reasoning', text: data.reasoningText ?? '' },
        { type: 'text', role: 'assistant', text: content },
        ...data.toolRequests.map((call) => toolCall(call.name, call.arguments, { callId: call.toolCallId })),
      ];
    case 'tool.execution_complete': {
      const text = data.result?.content ?? plainText(data.error);
      if (data.isUserRequested) return [{ type: 'shell', text }];
      return [{ type: 'tool_result', callId: data.toolCallId, isError: data.success === false, text }];
    }
    case 'tool.user_requested':
      return [{ type: 'shell', text: `!${data.arguments?.command ?? ''}` }];
    case 'session.compaction_complete':
      return [{ type: 'compaction', text: data.summaryContent ?? '' }];
    case 'session.model_change':
      return [{ type: 'settings', model: data.newModel, effort: data.reasoningEffort }];
    case 'session.info':
      // The abandoned turns are cut out of the file, and this notice is all that shows why.
      return data.infoType === 'rewind' ? [{ type: 'rewind', until: isoTime(timestamp) }] : [];
    case 'session.error':
    case 'system.notification':
      return [{ type: 'context', text: data.message ?? content }];
    default:
      return BOOKKEEPING.test(type) ? [] : [{ type: 'unknown', recordType: type }];
  }
}
