import {
  hashText,
  isoTime,
  type LogFormat,
  maybeText,
  plainText,
  type ReadEvent,
  type ReadOptions,
  readLog,
  type Source,
  toolCall,
} from '@confer/adapter-kit';
import * as z from 'zod';
import { isTimelineFile } from './list.js';
import { type CopilotRecord, type Data, isBookkeeping, recordSchema } from './records.js';
import { timelineEvents } from './timeline.js';
import { ASKING_TOOLS, answerIn, refusalReasonIn } from './typed-in-results.js';
import { type UsageState, usageOf } from './usage.js';

/** Who, other than a person, can send a `user.message`. */
const INJECTED_SOURCE = /^(system|skill|agent-|schedule|hook|autopilot|(jit-)?instruction)/;
const INJECTED_TEXT = /^\s*<(skill-context|system[_-]notification|system[_-]reminder)[ >]/;
/** The tools whose `summary` is shown to the person as a reply. */
const REPLYING_TOOLS = new Set(['task_complete', 'exit_plan_mode']);

const summarySchema = z.object({ summary: maybeText });
const errorSchema = z.object({ message: z.string() });

type State = UsageState & {
  /** The calls that wait for a person's answer. */
  openQuestions: string[];
  /** A hash of this turn's last reply. A closing summary is saved up to three times. */
  lastReply: number | null;
  /** The calls whose refusal was already read from the permission record, and is repeated in their result. */
  refusedCalls: string[];
};

export const format: LogFormat<CopilotRecord, State> = {
  record: recordSchema,
  timestamp: (record) => record.timestamp,
  initialState: () => ({ openQuestions: [], lastReply: null, refusedCalls: [], hasCallRecords: false, lastTotals: {} }),
  usage: usageOf,
  decode(record, state) {
    const decoded = eventsOf(record, state);
    const isSubagent = Boolean(record.agentId ?? record.data.parentToolCallId);
    // A person who answers a sub-agent is still the user.
    return [...(isSubagent ? decoded.flatMap(asSubagentOutput) : decoded), ...typedEvents(record, state)];
  },
};

export async function* events({ path }: Source, { checkpoint }: ReadOptions): AsyncIterable<ReadEvent> {
  if (!isTimelineFile(path)) return yield* readLog(path, format, checkpoint);
  if (checkpoint !== undefined) yield { type: 'restart' };
  yield* timelineEvents(path);
}

/** A sub-agent's records are in its parent's file. They are the output of the call that started it. */
function asSubagentOutput(event: ReadEvent): ReadEvent[] {
  if (event.type === 'unknown') return [event];
  return 'text' in event && event.text ? [{ type: 'tool_result', name: 'sub-agent', text: event.text }] : [];
}

function eventsOf({ type, data, agentId, timestamp }: CopilotRecord, state: State): ReadEvent[] {
  // What a sub-agent said does not make the main agent's summary a repeat.
  const ownState = agentId || data.parentToolCallId ? { ...state, lastReply: null } : state;
  switch (type) {
    case 'user.message':
      ownState.lastReply = null;
      return [promptEvent(data)];
    case 'assistant.message':
      return replyEvents(data, ownState);
    case 'session.task_complete':
      return summaryEvents(data.summary, ownState);
    case 'tool.execution_complete': {
      const text = data.result?.content ?? plainText(data.error);
      if (data.isUserRequested) return [{ type: 'shell', text }];
      const exitCode = data.shellExecution?.exitCode;
      return [{ type: 'tool_result', callId: data.toolCallId, isError: data.success === false, exitCode, text }];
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
      return [{ type: 'context', text: data.message ?? data.content ?? '' }];
    default:
      return isBookkeeping(type) ? [] : [{ type: 'unknown', recordType: type }];
  }
}

function promptEvent({ content = '', source = '', isAutopilotContinuation, attachments }: Data): ReadEvent {
  if (isAutopilotContinuation || INJECTED_SOURCE.test(source) || INJECTED_TEXT.test(content)) {
    return { type: 'context', text: content };
  }
  const labels = attachments
    .filter(({ type }) => type !== 'extension_context')
    .map(({ type, mimeType, displayName, path, title }) =>
      mimeType?.startsWith('image/') ? '[image]' : `[file: ${displayName ?? path ?? title ?? type}]`,
    );
  return { type: 'text', role: 'user', text: [...labels, content].join('\n') };
}

function replyEvents({ content = '', model, reasoningText = '', toolRequests }: Data, state: State): ReadEvent[] {
  const decoded: ReadEvent[] = [
    { type: 'settings', model },
    { type: 'reasoning', text: reasoningText },
    { type: 'text', role: 'assistant', text: content },
  ];
  if (content.trim()) state.lastReply = hashText(content.trim());
  for (const { name = '', arguments: input, toolCallId: callId } of toolRequests) {
    decoded.push(toolCall(name, input, { callId }));
    if (REPLYING_TOOLS.has(name)) decoded.push(...summaryEvents(summarySchema.safeParse(input).data?.summary, state));
    if (ASKING_TOOLS.has(name) && callId) state.openQuestions.push(callId);
  }
  return decoded;
}

function summaryEvents(summary: string | undefined, state: State): ReadEvent[] {
  const text = summary?.trim();
  if (!text || hashText(text) === state.lastReply) return [];
  state.lastReply = hashText(text);
  return [{ type: 'text', role: 'assistant', text }];
}

/** What a person typed into one of copilot's dialogs. */
function typedEvents({ type, data }: CopilotRecord, state: State): ReadEvent[] {
  const { toolCallId: callId = '', result } = data;
  let text: string | undefined;
  if (type === 'permission.completed' && callId && result?.kind === 'denied-interactively-by-user') {
    text = result.feedback;
    if (text) state.refusedCalls.push(callId);
  } else if (type === 'tool.execution_complete') {
    const output = result?.content ?? errorSchema.safeParse(data.error).data?.message ?? '';
    if (remove(state.openQuestions, callId)) text = answerIn(output);
    if (data.success === false && !remove(state.refusedCalls, callId)) text ??= refusalReasonIn(output);
  }
  return text ? [{ type: 'text', role: 'user', text }] : [];
}

/** Takes a call off a list, and tells whether it was on it. */
function remove(calls: string[], callId: string): boolean {
  const at = calls.indexOf(callId);
  if (at >= 0) calls.splice(at, 1);
  return at >= 0;
}
