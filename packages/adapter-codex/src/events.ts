import { hashText, type LogFormat, plainText, type ReadEvent, type ReadOptions, readLog } from '@confer/adapter-kit';
import { lineageOf } from './lineage.js';
import type { CodexSource } from './list.js';
import { type CodexRecord, type Header, type Payload, recordSchema, textOf } from './records.js';
import { isInjected, responseItemEvents } from './response-items.js';

const BOOKKEEPING = new Set([
  'session_meta',
  'world_state',
  'token_usage_record',
  'inter_agent_communication_metadata',
]);

type State = {
  /** Each text is saved as an event and as a response item. Events hold nothing injected, so they are preferred. */
  hasTextEvents: boolean;
  /** A prompt's response item was the last record, so its event is due. */
  promptIsDue: boolean;
  /** The last text event, since some versions write each in two forms. */
  lastText: { form: string; hash: number };
};

export async function* events(source: CodexSource, { checkpoint }: ReadOptions): AsyncIterable<ReadEvent> {
  const { parts, header, missing } = await lineageOf(source);
  yield* readLog(parts, formatOf(header), checkpoint);
  if (missing) yield { type: 'gap', message: `its start is missing: the file of thread ${missing} is gone` };
}

export function formatOf(header: Header | undefined): LogFormat<CodexRecord, State> {
  // A sub-agent's file opens with a copy of its parent's records.
  const isInherited = ({ ordinal = Infinity }: CodexRecord): boolean =>
    ordinal < (header?.subagent_history_start_ordinal ?? 0);
  return {
    record: recordSchema,
    timestamp: (record) => record.timestamp,
    initialState: () => ({ hasTextEvents: false, promptIsDue: false, lastText: { form: '', hash: 0 } }),
    link({ type, payload }, state) {
      state.promptIsDue = type === 'response_item' && payload.role === 'user';
      if (type !== 'event_msg') return undefined;
      if (payload.type === 'thread_rolled_back') return { type: 'undo', turns: payload.num_turns ?? 0 };
      const said = textEvent(payload);
      if (said) state.hasTextEvents = true;
      return said?.role === 'user' ? { type: 'turn' } : undefined;
    },
    isSettled: (state) => state.hasTextEvents,
    // A rollback counts turns, so one whose prompt is damaged must still be counted.
    salvage: (head, state) =>
      state.promptIsDue && /"type":\s*"user_message"/.test(head) ? { type: 'turn' } : undefined,
    decode: (record, state) => (isInherited(record) ? [] : eventsOf(record, state)),
  };
}

function eventsOf({ type, payload }: CodexRecord, state: State): ReadEvent[] {
  switch (type) {
    case 'bare':
      return responseItemEvents(payload, false);
    case 'response_item':
      return responseItemEvents(payload, state.hasTextEvents);
    case 'event_msg':
      return screenEvents(payload, state);
    case 'compacted':
      return [{ type: 'compaction', text: payload.message ?? '' }];
    case 'turn_context': {
      const { model, effort, sandbox_policy: sandbox } = payload;
      return [{ type: 'settings', model, effort, permissionMode: sandbox?.type ?? sandbox?.mode }];
    }
    default:
      return BOOKKEEPING.has(type) ? [] : [{ type: 'unknown', recordType: type }];
  }
}

function screenEvents(payload: Payload, state: State): ReadEvent[] {
  const said = textEvent(payload);
  if (said) {
    const current = { form: payload.type ?? '', hash: hashText(`${said.role}:${said.text}`) };
    const isSecondForm = current.hash === state.lastText.hash && current.form !== state.lastText.form;
    state.lastText = isSecondForm ? { form: '', hash: 0 } : current;
    return isSecondForm ? [] : [said];
  }
  const item = payload.type === 'item_completed' ? payload.item : undefined;
  if (item?.type !== 'CommandExecution' || item.source !== 'user_shell') return [];
  const command = Array.isArray(item.command) ? item.command.at(-1) : item.command;
  return [{ type: 'shell', text: `!${plainText(command)}\n${item.aggregated_output ?? ''}` }];
}

function textEvent(payload: Payload): Extract<ReadEvent, { type: 'text' }> | undefined {
  const { type, item, message = '' } = payload;
  if (type === 'agent_message') return { type: 'text', role: 'assistant', text: message };
  if (type === 'user_message' && (payload.kind ?? 'plain') === 'plain' && !isInjected(payload)) {
    const images = [...payload.images, ...payload.local_images].map(() => '[image]');
    return { type: 'text', role: 'user', text: [...images, message].join('\n') };
  }
  if (type !== 'item_completed') return undefined;
  if (item?.type === 'UserMessage') return { type: 'text', role: 'user', text: textOf(item.content) };
  return item?.type === 'AgentMessage' ? { type: 'text', role: 'assistant', text: textOf(item.content) } : undefined;
}
