// The model's current context. It is read only where `updates.jsonl` is gone, since compaction rewrites it.
import {
  blocksOf,
  type LogFormat,
  listOf,
  maybe,
  maybeText,
  type ReadEvent,
  readLog,
  type Source,
  toolCall,
} from '@confer/adapter-kit';
import * as z from 'zod';
import { blockSchema, blockText, PATH_ARGUMENTS } from './records.js';

const rowSchema = z.object({
  type: z.string(),
  content: blocksOf(blockSchema),
  summary: blocksOf(blockSchema),
  synthetic_reason: maybeText,
  tool_call_id: maybeText,
  tool_calls: listOf(z.object({ id: maybeText, name: maybeText, arguments: z.unknown().optional() })),
  kind: maybe(z.object({ tool_type: maybeText, action: z.unknown().optional() })),
});
type Row = z.infer<typeof rowSchema>;

export const chatHistoryFormat: LogFormat<Row, null> = {
  record: rowSchema,
  timestamp: () => undefined,
  initialState: () => null,
  decode: eventsOf,
};

export async function* events({ path }: Source): AsyncIterable<ReadEvent> {
  // Said unconditionally, as a checkpoint may date from when the session still had its updates.
  yield { type: 'restart' };
  for await (const event of readLog(path, chatHistoryFormat)) if (event.type !== 'checkpoint') yield event;
  yield {
    type: 'gap',
    message: "updates.jsonl is missing, so this is the model's context, which may lack early turns",
  };
}

function eventsOf(row: Row): ReadEvent[] {
  const text = row.content.map(blockText).join('');
  switch (row.type) {
    case 'user':
      if (row.synthetic_reason || /^<(user_info|system-reminder)>/.test(text)) return [{ type: 'context', text }];
      return [{ type: 'text', role: 'user', text: text.replace(/<\/?user_query>/g, '') }];
    case 'assistant':
      return [
        { type: 'text', role: 'assistant', text },
        ...row.tool_calls.map((call) =>
          toolCall(call.name, call.arguments, { callId: call.id, pathArguments: PATH_ARGUMENTS }),
        ),
      ];
    case 'reasoning':
      return [{ type: 'reasoning', text: row.summary.map(blockText).join('\n') }];
    case 'tool_result':
      return [{ type: 'tool_result', callId: row.tool_call_id, text }];
    case 'backend_tool_call':
      return [toolCall(row.kind?.tool_type, row.kind?.action)];
    case 'system':
      return [];
    default:
      return [{ type: 'unknown', recordType: row.type }];
  }
}
