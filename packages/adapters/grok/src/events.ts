import { dirname, join } from 'node:path';
import {
  type ContentEvent,
  type LogFormat,
  type Place,
  plainText,
  type ReadEvent,
  type ReadOptions,
  readLog,
  readTextFile,
  toolCall,
} from '@confer/adapter-kit';
import { chatHistoryEvents } from './chat-history.js';
import { type LinkState, linkOf } from './links.js';
import type { GrokSource } from './list.js';
import { specialPromptEvents } from './prompts.js';
import {
  type Block,
  blockText,
  type GrokRecord,
  isBookkeeping,
  PATH_ARGUMENTS,
  recordSchema,
  type Update,
  unknownBlocks,
} from './records.js';
import { ASKING_TOOL, answerIn } from './typed-in-results.js';
import { usageOf } from './usage.js';

/** How the id of a call starts when it is a person's `!command`. */
const SHELL_ESCAPE_ID = 'bash-mode-';
const CONTEXT_BLOCK = /<(fork-context|resume-context)>[\s\S]*?(<\/\1>|$)/g;

type State = LinkState & {
  /** The calls that wait for a person's answer. */
  openQuestions: string[];
};

export function events(source: GrokSource, { checkpoint, details }: ReadOptions): AsyncIterable<ReadEvent> {
  if (!source.hasUpdates) return chatHistoryEvents(source);
  return readLog(source.path, formatOf(source, details), checkpoint);
}

export function formatOf({ path, spawnedBy }: GrokSource, details: boolean): LogFormat<GrokRecord, State> {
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

  function progress(update: Update, state: State, place: Place): ReadEvent[] {
    const { toolCallId: callId, status } = update;
    // An update with no status only gives the call a display title.
    if (!status) return [];
    const text = details ? resultText(update, dirname(path)) : '';
    const type = callId?.startsWith(SHELL_ESCAPE_ID) ? 'shell' : 'tool_result';
    const exitCode = update.rawOutput?.exit_code;
    const result: ReadEvent = { type, callId, isError: status === 'failed', exitCode, text, ...place };
    running.delete(callId);
    if (status === 'completed' || status === 'failed') return [result, ...answerEvents(update, state)];
    running.set(callId, result);
    return [];
  }

  return {
    record: recordSchema,
    timestamp: (record) => record.timeMs,
    initialState: () => ({ prompts: [], inPrompt: false, isNumbered: false, openQuestions: [] }),
    link: ({ update }, state) => linkOf(update, state),
    decode({ update }, state, place) {
      const block = blockOf(update);
      const isPrompt = update.sessionUpdate === 'user_message_chunk';
      const special = block && isPrompt ? specialPromptEvents(update, block) : undefined;
      const chunk = block && !special ? chunkOf(update, block) : undefined;
      const unknown = block ? unknownBlocks([block]) : [];
      const kind = `${update.sessionUpdate}:${chunk?.type}:${update._meta?.promptIndex}`;
      if (chunk && run?.kind === kind) {
        run.event.text += chunk.text;
        return unknown;
      }
      const decoded = [...endRun(), ...unknown];
      if (special) decoded.push(...special);
      else if (chunk) run = { kind, event: { ...chunk, ...place } };
      else if (update.sessionUpdate === 'tool_call_update') decoded.push(...progress(update, state, place));
      else decoded.push(...eventsOf(update, state));
      if (update.sessionUpdate === 'turn_completed') decoded.push(...endCalls());
      if (update._meta?.modelId) decoded.push({ type: 'settings', model: update._meta.modelId });
      return decoded;
    },
    usage: ({ update }) => (spawnedBy ? [] : usageOf(update)),
    flush: () => [...endRun(), ...endCalls()],
  };
}

/** The content of a piece of a message or a thought. */
function blockOf({ sessionUpdate, content }: Update): Block | undefined {
  if (!/^(user_message|agent_message|agent_thought)_chunk$/.test(sessionUpdate)) return undefined;
  return content && !Array.isArray(content) ? content : {};
}

function chunkOf({ sessionUpdate, _meta }: Update, block: Block): ContentEvent {
  const text = blockText(block);
  if (sessionUpdate === 'agent_thought_chunk') return { type: 'reasoning', text };
  // The output of a command that grok carried out itself.
  if (_meta?.hostTurn) return { type: 'context', text };
  return { type: 'text', role: sessionUpdate === 'user_message_chunk' ? 'user' : 'assistant', text };
}

function answerEvents({ toolCallId = '', content }: Update, state: State): ReadEvent[] {
  if (!state.openQuestions.includes(toolCallId)) return [];
  state.openQuestions = state.openQuestions.filter((open) => open !== toolCallId);
  const result = Array.isArray(content) ? content[0]?.content?.text : undefined;
  return [{ type: 'text', role: 'user', text: answerIn(result ?? '') }];
}

function eventsOf(update: Update, state: State): ReadEvent[] {
  const { sessionUpdate: type, toolCallId: callId } = update;
  if (type === 'tool_call') {
    if (callId?.startsWith(SHELL_ESCAPE_ID)) return [];
    const name = update._meta?.['x.ai/tool']?.name ?? update.title;
    if (callId && ASKING_TOOL.test(name ?? '')) state.openQuestions.push(callId);
    return [toolCall(name, update.rawInput, { callId, pathArguments: PATH_ARGUMENTS })];
  }
  if (type === 'auto_compact_completed') return [{ type: 'compaction', text: update.summary_preview ?? '' }];
  return isBookkeeping(type) ? [] : [{ type: 'unknown', recordType: type }];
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
