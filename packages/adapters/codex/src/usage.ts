// codex reports each call with the thread's total so far: in a `token_count` event, which it also repeats when nothing
// was called, and in newer versions first in a record of its own. So a call is a report in which that total has moved.
import { countsIn, lessOf, type ReadEvent, readLog, usageEvents } from '@confer/adapter-kit';
import { type CodexRecord, recordSchema } from './records.js';

const UUID_LENGTH = 36;

export type UsageState = {
  model: string | null;
  /** The id of the turn or, where turns have none, of the thread. A fork's copied records keep it. */
  scope: string;
  totalTokens: number | null;
};

export function initialUsageState(): UsageState {
  return { model: null, scope: '', totalTokens: null };
}

export function usageOf({ type, payload }: CodexRecord, state: UsageState): ReadEvent[] {
  if (type === 'session_meta') state.scope = payload.id ?? state.scope;
  if (type === 'turn_context') state.model = payload.model ?? state.model;
  if (payload.type === 'task_started' && payload.turn_id?.length === UUID_LENGTH) state.scope = payload.turn_id;
  const isOwnRecord = type === 'token_usage_record';
  if (!isOwnRecord && payload.type !== 'token_count') return [];

  const inEvent = countsIn(payload.info);
  const count = isOwnRecord ? countsIn(payload.usage) : (name: string) => inEvent('last_token_usage', name);
  const total = isOwnRecord
    ? countsIn(payload.thread_token_usage)('total_tokens')
    : inEvent('total_token_usage', 'total_tokens');
  if (!isOwnRecord && (total === undefined || total === state.totalTokens)) return [];
  state.totalTokens = total ?? null;
  return usageEvents({
    id: payload.response_id ?? `${state.scope}:${total}`,
    model: payload.model ?? state.model ?? undefined,
    input: lessOf(count('input_tokens'), count('cache_write_input_tokens')),
    cached: count('cached_input_tokens'),
    cacheWrite: count('cache_write_input_tokens'),
    output: count('output_tokens'),
    reasoning: count('reasoning_output_tokens'),
  });
}

/** The calls in a file that a rewind has left, of which the thread now holds only the start, or nothing. */
export async function* usageInFile(path: string): AsyncGenerator<ReadEvent> {
  const format = {
    record: recordSchema,
    timestamp: (record: CodexRecord) => record.timestamp,
    initialState: initialUsageState,
    decode: () => [],
    usage: usageOf,
  };
  for await (const event of readLog(path, format)) if (event.type === 'usage') yield event;
}
