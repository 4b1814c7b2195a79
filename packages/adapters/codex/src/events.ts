import { type LogFormat, type ReadEvent, type ReadOptions, readLog } from '@confer/adapter-kit';
import { jsonRolloutEvents } from './json-rollout.js';
import { lineageOf } from './lineage.js';
import type { CodexSource } from './list.js';
import { type CodexRecord, type Header, parentOf, recordSchema, textOf } from './records.js';
import { responseItemEvents } from './response-items.js';
import { isJsonRollout } from './rollouts.js';
import { messageIn, screenEvents } from './screen-events.js';
import { initialState, type State } from './state.js';
import { usageInFile, usageOf } from './usage.js';

const BOOKKEEPING = new Set([
  'session_meta',
  'world_state',
  'token_usage_record',
  'inter_agent_communication_metadata',
]);

/** The start of a version 7 UUID, which is its time of creation. */
const UUID_TIME = /^[0-9a-f]{8}-[0-9a-f]{4}(?=-7)/;
/** What codex puts in front of a plan that is carried out in a new thread. It would give all of them one name. */
const PLAN_PREAMBLE = /^(A previous agent produced the plan below|PLEASE IMPLEMENT THIS PLAN:).*\s+(#+ )?/;

export async function* events(source: CodexSource, { checkpoint }: ReadOptions): AsyncIterable<ReadEvent> {
  if (isJsonRollout(source.path)) return yield* jsonRolloutEvents(source.path);
  const { parts, header, missing } = await lineageOf(source);
  let isFromTop = checkpoint === undefined;
  for await (const event of readLog(parts, formatOf(header), checkpoint)) {
    isFromTop ||= event.type === 'restart';
    yield event;
  }
  if (isFromTop) for (const path of source.earlierFiles) yield* usageInFile(path);
  if (missing) yield { type: 'gap', message: `its start is missing: the file of thread ${missing} is gone` };
}

export function formatOf(header: Header | undefined): LogFormat<CodexRecord, State> {
  return {
    record: recordSchema,
    timestamp: (record) => record.timestamp,
    initialState,
    link({ type, payload }, state) {
      state.promptIsDue = type === 'response_item' && payload.role === 'user';
      if (type !== 'event_msg') return undefined;
      if (payload.type === 'thread_rolled_back') return { type: 'undo', turns: payload.num_turns ?? 0 };
      const message = messageIn(payload);
      if (message) state.hasTextEvents = true;
      return message?.role === 'user' ? { type: 'turn' } : undefined;
    },
    usage: (record, state) => usageOf(record, state.usage),
    topicOf: (prompt) => prompt.replace(PLAN_PREAMBLE, ''),
    isSettled: (state) => state.hasTextEvents,
    // A rollback counts turns, so one whose prompt is damaged must still be counted.
    salvage: (head, state) =>
      state.promptIsDue && /"type":\s*"user_message"/.test(head) ? { type: 'turn' } : undefined,
    decode: (record, state) => (isInherited(record, header, state) ? [] : eventsOf(record, state)),
  };
}

/** A sub-agent's file can open with a copy of its parent's records. */
function isInherited({ ordinal, payload }: CodexRecord, header: Header | undefined, state: State): boolean {
  const ownStart = header?.subagent_history_start_ordinal;
  if (ownStart !== undefined) return (ordinal ?? Infinity) < ownStart;
  // Older versions do not mark where the copy ends, but the turns in it have ids older than the thread's own.
  if (payload.type === 'task_started' && header?.forked_from_id && parentOf(header)?.relation === 'subagent') {
    const turnTime = UUID_TIME.exec(payload.turn_id ?? '')?.[0];
    const threadTime = UUID_TIME.exec(header.id)?.[0];
    state.isInherited = turnTime !== undefined && threadTime !== undefined && turnTime < threadTime;
  }
  return state.isInherited;
}

function eventsOf({ type, payload }: CodexRecord, state: State): ReadEvent[] {
  switch (type) {
    case 'bare':
      // A newer version that resumes such a file adds text events, but none for the turns already there.
      return responseItemEvents(payload, { ...state, hasTextEvents: false });
    case 'response_item':
      return responseItemEvents(payload, state);
    case 'inter_agent_communication':
      return [{ type: 'context', text: textOf(payload.content) }];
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
