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
import { isFramed, queryIn, typedWithin, wrappedPromptEvents } from './prompts.js';
import { blockSchema, blockText, PATH_ARGUMENTS, unknownBlocks } from './records.js';
import { ASKING_TOOL, answerIn } from './typed-in-results.js';

const callSchema = z.object({ name: maybeText, arguments: z.unknown().optional() });

/** The older form has `role` for `type`, and a call's name and arguments under `function`. */
const rowSchema = z.object({
  type: maybeText,
  role: maybeText,
  content: blocksOf(blockSchema),
  summary: blocksOf(blockSchema),
  synthetic_reason: maybeText,
  tool_call_id: maybeText,
  tool_calls: listOf(callSchema.extend({ id: maybeText, function: maybe(callSchema) })),
  kind: maybe(z.object({ tool_type: maybeText, action: z.unknown().optional() })),
});
type Row = z.infer<typeof rowSchema>;

/** The calls whose result is a person's answer. */
type Questions = string[];

export const chatHistoryFormat: LogFormat<Row, Questions> = {
  record: rowSchema,
  timestamp: () => undefined,
  initialState: () => [],
  decode: (row, questions) => [...eventsOf(row, questions), ...unknownBlocks(row.content)],
};

export async function* chatHistoryEvents({ path }: Source): AsyncIterable<ReadEvent> {
  // Said unconditionally, as a checkpoint may date from when the session still had its updates.
  yield { type: 'restart' };
  for await (const event of readLog(path, chatHistoryFormat)) if (event.type !== 'checkpoint') yield event;
  yield {
    type: 'gap',
    message: "updates.jsonl is missing, so this is the model's context, which may lack early turns",
  };
}

function eventsOf(row: Row, questions: Questions): ReadEvent[] {
  const text = row.content.map(blockText).join('');
  const type = row.type ?? row.role;
  switch (type) {
    case undefined:
      return [{ type: 'skipped', reason: 'corrupt' }];
    case 'user':
      if (row.synthetic_reason && !isFramed(text)) return [{ type: 'context', text }];
      return wrappedPromptEvents(text) ?? promptEvents(row);
    case 'assistant':
      return [{ type: 'text', role: 'assistant', text }, ...callEvents(row, questions)];
    case 'reasoning':
      return [{ type: 'reasoning', text: row.summary.map(blockText).join('\n') }];
    case 'tool':
    case 'tool_result': {
      const result: ReadEvent = { type: 'tool_result', callId: row.tool_call_id, text };
      if (!questions.includes(row.tool_call_id ?? '')) return [result];
      return [result, { type: 'text', role: 'user', text: answerIn(text) }];
    }
    case 'backend_tool_call':
      return [toolCall(row.kind?.tool_type, row.kind?.action)];
    case 'system':
      return [];
    default:
      return [{ type: 'unknown', recordType: type }];
  }
}

function promptEvents({ content }: Row): ReadEvent[] {
  const stored = content.map(blockText);
  return typedWithin(stored.map(queryIn).join(''), stored.join(''));
}

function callEvents({ tool_calls: calls }: Row, questions: Questions): ReadEvent[] {
  return calls.map((call) => {
    const { name, arguments: input } = call.function ?? call;
    if (call.id && ASKING_TOOL.test(name ?? '')) questions.push(call.id);
    return toolCall(name, input, { callId: call.id, pathArguments: PATH_ARGUMENTS });
  });
}
