// The log of one agent. Its `context.*` records are the conversation; others repeat parts of it, and are passed over.
import {
  asDetail,
  blocksOf,
  countsIn,
  type LogFormat,
  maybe,
  maybeFlag,
  maybeNumber,
  maybeText,
  outputText,
  type ReadEvent,
  sumOf,
  toolCall,
  usageEvents,
} from '@confer/adapter-kit';
import * as z from 'zod';

const BOOKKEEPING =
  /^(metadata|forked|context\.(undo|undone|clear|update_token_count)|(agent|config|file_history|full_compaction|goal|interaction|llm|mcp|permission|plan_mode|plugin|profile|prompt|runtime|subagent|task|token_counting|tools|turn|usage)\..+)$/;

const partSchema = z.object({ type: maybeText, text: maybeText, think: maybeText });
type Part = z.infer<typeof partSchema>;

const stepSchema = z.object({
  type: z.string(),
  part: maybe(partSchema),
  toolCallId: maybeText,
  name: maybeText,
  args: z.unknown().optional(),
  result: maybe(z.object({ output: z.unknown().optional(), isError: maybeFlag })),
});

const recordSchema = z.object({
  type: z.string(),
  time: maybeNumber,
  agentId: maybeText,
  message: maybe(
    z.object({ role: maybeText, content: blocksOf(partSchema), origin: maybe(z.object({ kind: maybeText })) }),
  ),
  event: maybe(stepSchema),
  count: maybeNumber,
  summary: maybeText,
  model: maybeText,
  usage: z.unknown().optional(),
  subagentId: maybeText,
});
export type WireRecord = z.infer<typeof recordSchema>;

export const format: LogFormat<WireRecord, null> = {
  record: recordSchema,
  timestamp: (record) => record.time,
  initialState: () => null,
  link(record) {
    if (record.type === 'context.undo') return { type: 'undo', turns: record.count ?? 1 };
    return isPrompt(record) ? { type: 'turn' } : undefined;
  },
  decode(record) {
    const { type, message, event, summary = '', model } = record;
    if (type === 'context.append_message' && message) {
      const said = message.content.flatMap((part) =>
        partEvents(message.role === 'assistant' ? 'assistant' : 'user', part),
      );
      return message.role === 'assistant' || isPrompt(record) ? said : asDetail('context', said);
    }
    if (type === 'context.append_loop_event' && event) return stepEvents(event);
    if (type === 'context.apply_compaction') return [{ type: 'compaction', text: summary }];
    if (type === 'usage.record') return [{ type: 'settings', model }];
    return BOOKKEEPING.test(type) ? [] : [{ type: 'unknown', recordType: type }];
  },
  usage({ type, time, agentId, model, usage }) {
    if (type !== 'usage.record') return [];
    const count = countsIn(usage);
    return usageEvents({
      // The record has no id, and a fork's copy of it is exact.
      id: [time, agentId, count('inputOther'), count('output')].join(':'),
      model,
      input: sumOf(count('inputOther'), count('inputCacheRead')),
      cached: count('inputCacheRead'),
      cacheWrite: count('inputCacheCreation'),
      output: count('output'),
    });
  },
};

function isPrompt({ type, message }: WireRecord): boolean {
  return type === 'context.append_message' && message?.role === 'user' && (message.origin?.kind ?? 'user') === 'user';
}

function stepEvents({ type, part, toolCallId: callId, name, args, result }: z.infer<typeof stepSchema>): ReadEvent[] {
  if (type === 'content.part') return part ? partEvents('assistant', part) : [];
  if (type === 'tool.call') return [toolCall(name, args, { callId })];
  if (type === 'tool.result')
    return [{ type: 'tool_result', callId, isError: result?.isError, text: outputText(result?.output) }];
  return type.startsWith('step.') ? [] : [{ type: 'unknown', recordType: `event/${type}` }];
}

function partEvents(role: 'user' | 'assistant', { type, text = '', think = '' }: Part): ReadEvent[] {
  if (type === 'text') return [{ type, role, text }];
  if (type === 'think') return [{ type: 'reasoning', text: think }];
  const medium = /^(image|audio|video)_url$/.exec(type ?? '')?.[1];
  return [medium ? { type: 'text', role, text: `[${medium}]` } : { type: 'unknown', recordType: `part/${type}` }];
}
