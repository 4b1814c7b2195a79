import { dirname, join } from 'node:path';
import {
  type ContentEvent,
  type Link,
  type LogFormat,
  type Place,
  plainText,
  type ReadEvent,
  type ReadOptions,
  readLog,
  readTextFile,
  toolCall,
} from '@confer/adapter-kit';
import type { GrokSource } from './list.js';
import { blockText, type GrokRecord, PATH_ARGUMENTS, recordSchema, type Update } from './records.js';

const BOOKKEEPING =
  /^(turn_completed|rewind_marker|background_tasks|plan|retry_state|session_recap|(subagent|task|hook|compaction|auto_compact|memory)_\w+|\w+_update)$/;
const CONTEXT_BLOCK = /<(fork-context|resume-context)>[\s\S]*?(<\/\1>|$)/g;

type State = {
  /** The `promptIndex` of each prompt on the active branch. */
  prompts: number[];
  inPrompt: boolean;
};

export function events(source: GrokSource, { checkpoint, details }: ReadOptions): AsyncIterable<ReadEvent> {
  return readLog(source.path, formatOf(source, details), checkpoint);
}

export function formatOf({ path }: GrokSource, details: boolean): LogFormat<GrokRecord, State> {
  /** Adjacent chunks of one kind are one text. */
  let run: { kind: string; event: ContentEvent } | undefined;
  /** Each progress update repeats all output so far, so only the last of a call is kept. */
  const running = new Map<string | undefined, ReadEvent>();

  function endRun(): ReadEvent[] {
    const event = run?.event;
    run = undefined;
    if (event?.type !== 'text' || event.role !== 'user') return event ? [event] : [];
    const injected = [...event.text.matchAll(CONTEXT_BLOCK)].map(
      ([text]): ReadEvent => ({ type: 'context', text, location: event.location }),
    );
    return [{ ...event, text: event.text.replace(CONTEXT_BLOCK, '') }, ...injected];
  }

  function endCalls(): ReadEvent[] {
    const results = [...running.values()];
    running.clear();
    return results;
  }

  function progress(update: Update, place: Place): ReadEvent[] {
    const { toolCallId: callId, status } = update;
    // An update with no status only gives the call a display title.
    if (!status) return [];
    const text = details ? resultText(update, dirname(path)) : '';
    const result: ReadEvent = { type: 'tool_result', callId, isError: status === 'failed', text, ...place };
    running.delete(callId);
    if (status === 'completed' || status === 'failed') return [result];
    running.set(callId, result);
    return [];
  }

  return {
    record: recordSchema,
    timestamp: (record) => record.timeMs,
    initialState: () => ({ prompts: [], inPrompt: false }),
    link: ({ update }, state) => linkOf(update, state),
    decode({ update }, _, place) {
      const chunk = chunkOf(update);
      const kind = `${update.sessionUpdate}:${chunk?.type}:${update._meta?.promptIndex}`;
      if (chunk && run?.kind === kind) {
        run.event.text += chunk.text;
        return [];
      }
      const decoded = endRun();
      if (chunk) run = { kind, event: { ...chunk, ...place } };
      else if (update.sessionUpdate === 'tool_call_update') decoded.push(...progress(update, place));
      else decoded.push(...eventsOf(update));
      if (update.sessionUpdate === 'turn_completed') decoded.push(...endCalls());
      if (update._meta?.modelId) decoded.push({ type: 'settings', model: update._meta.modelId });
      return decoded;
    },
    flush: () => [...endRun(), ...endCalls()],
  };
}

function linkOf({ sessionUpdate, _meta, target_prompt_index: target }: Update, state: State): Link | undefined {
  const { prompts, inPrompt } = state;
  state.inPrompt = sessionUpdate === 'user_message_chunk' && !_meta?.hostTurn;
  if (state.inPrompt) {
    const last = prompts.at(-1) ?? -1;
    if (inPrompt && (_meta?.promptIndex ?? last) === last) return undefined;
    prompts.push(_meta?.promptIndex ?? last + 1);
    return { type: 'turn' };
  }
  if (sessionUpdate !== 'rewind_marker' || target === undefined) return undefined;
  state.prompts = prompts.filter((index) => index < target);
  return { type: 'undo', turns: prompts.length - state.prompts.length };
}

function chunkOf({ sessionUpdate, content, _meta }: Update): ContentEvent | undefined {
  const text = content && !Array.isArray(content) ? blockText(content) : '';
  if (sessionUpdate === 'agent_message_chunk') return { type: 'text', role: 'assistant', text };
  if (sessionUpdate === 'agent_thought_chunk') return { type: 'reasoning', text };
  if (sessionUpdate !== 'user_message_chunk') return undefined;
  return _meta?.hostTurn ? { type: 'context', text } : { type: 'text', role: 'user', text };
}

function eventsOf(update: Update): ReadEvent[] {
  const { sessionUpdate: type, toolCallId: callId } = update;
  if (type === 'tool_call') {
    const name = update._meta?.['x.ai/tool']?.name ?? update.title;
    return [toolCall(name, update.rawInput, { callId, pathArguments: PATH_ARGUMENTS })];
  }
  if (type === 'auto_compact_completed') return [{ type: 'compaction', text: update.summary_preview ?? '' }];
  return BOOKKEEPING.test(type) ? [] : [{ type: 'unknown', recordType: type }];
}

function resultText({ content, rawOutput, toolCallId = '' }: Update, folder: string): string {
  const isCut = rawOutput?.truncated && /^[\w-]+$/.test(toolCallId);
  const full = isCut ? readTextFile(join(folder, 'terminal', `${toolCallId}.log`)) : undefined;
  if (full) return full;
  if (!Array.isArray(content) || content.length === 0) return plainText({ ...rawOutput, output: undefined });
  return content
    .map((item) => (item.content ? blockText(item.content) : `${item.path ?? ''}\n${item.newText ?? ''}`))
    .join('\n');
}
