import { type LogFormat, type MessageBlock, type ReadEvent, type ReadOptions, readLog } from '@confer/adapter-kit';
import { unknownIn } from './known-types.js';
import { type LinkState, linkOf, salvageLink } from './links.js';
import { type ClaudeSource, outputFolderOf } from './list.js';
import { asContext, type ClaudeRecord, isToolResult, recordSchema, textOf } from './records.js';
import { type ReplyState, replyEvents } from './replies.js';
import { dialogEvents, failureEvent, resultEvent } from './tool-results.js';
import { usageOf } from './usage.js';
import { isTyped, promptEvents, topicOf } from './user-text.js';

const REMEMBERED_QUEUED_PROMPTS = 16;
const FROM_TEAM_LEAD = /^<teammate-message teammate_id="team-lead"[^>]*>(.*?)<\/teammate-message>/s;

type State = LinkState & ReplyState & { queuedPrompts: string[] };

export function events(source: ClaudeSource, { checkpoint, details }: ReadOptions): AsyncIterable<ReadEvent> {
  return readLog(source.path, formatOf(source, details), checkpoint);
}

export function formatOf(source: ClaudeSource, details: boolean): LogFormat<ClaudeRecord, State> {
  // Early versions wrote a sub-agent's records into its parent's file.
  const isForeign = (record: ClaudeRecord): boolean => record.isSidechain === true && !source.isSubagent;
  return {
    record: recordSchema,
    timestamp: (record) => record.timestamp,
    initialState: () => ({
      lastId: null,
      lastReplyId: null,
      clearedAfter: null,
      replyId: '',
      seenInReply: [],
      questionCalls: [],
      queuedPrompts: [],
    }),
    link(record, state) {
      if (isForeign(record)) return undefined;
      const isPrompt = inputEvents(record, source).some(isTyped);
      return linkOf(record, isPrompt, state);
    },
    salvage: salvageLink,
    decode(record, state) {
      const decoded = eventsOf(record, state, source, details);
      return [...(isForeign(record) ? decoded.flatMap(asSubagentOutput) : decoded), ...unknownIn(record)];
    },
    usage: usageOf,
    topicOf,
  };
}

function eventsOf(record: ClaudeRecord, state: State, source: ClaudeSource, details: boolean): ReadEvent[] {
  const { type, message, permissionMode } = record;
  switch (type) {
    case 'assistant':
      return message ? replyEvents(record, state) : [{ type: 'skipped', reason: 'corrupt' }];
    case 'user': {
      if (!message) return [{ type: 'skipped', reason: 'corrupt' }];
      const results = message.content.filter(isToolResult);
      if (results.length > 0) {
        const outputs = details
          ? results.map((block) => resultEvent(block, outputFolderOf(source)))
          : results.flatMap(failureEvent);
        return [...outputs, ...dialogEvents(record, message.content, state)];
      }
      if (record.uuid && state.queuedPrompts.includes(record.uuid)) return [];
      return [...inputEvents(record, source), { type: 'settings', permissionMode }];
    }
    case 'attachment':
      return queuedEventsOnce(record, state, source);
    case 'system':
      return inputEvents(record, source);
    case 'permission-mode':
      return [{ type: 'settings', permissionMode }];
    default:
      return [];
  }
}

/** The events of a record that may be a prompt; none for any other record. */
function inputEvents(record: ClaudeRecord, source: ClaudeSource): ReadEvent[] {
  const { type, subtype, message, attachment, content = '' } = record;
  if (type === 'user' && message && !message.content.some(isToolResult)) {
    return userEvents(record, message.content, source);
  }
  // A prompt typed while a tool runs is saved only as an attachment.
  if (attachment?.type === 'queued_command') {
    const { prompt, commandMode = 'prompt', origin, isMeta } = attachment;
    const isInjected = commandMode !== 'prompt' || isMeta || (origin?.kind ?? 'human') !== 'human';
    return isInjected ? asContext(prompt) : promptEvents(prompt);
  }
  if (subtype === 'local_command') {
    const isCommandLine = content.startsWith('<command-name>');
    return isCommandLine ? promptEvents([{ type: 'text', text: content }]) : [{ type: 'command', text: content }];
  }
  return [];
}

function userEvents(record: ClaudeRecord, content: MessageBlock[], { isSubagent }: ClaudeSource): ReadEvent[] {
  if (record.isCompactSummary) return [{ type: 'compaction', text: textOf(content) }];
  // A sub-agent's prompts come from the agent that started it, which in a team is the lead.
  const task = isSubagent ? FROM_TEAM_LEAD.exec(textOf(content))?.[1] : undefined;
  if (task) return promptEvents([{ type: 'text', text: task }]);
  return isSentByProgram(record) ? asContext(content) : promptEvents(content);
}

function isSentByProgram({ isMeta, sourceToolUseID, planContent, promptSource, origin }: ClaudeRecord): boolean {
  if (isMeta || sourceToolUseID) return true;
  // The program sends an approved plan on, but the user gave the order.
  if (planContent !== undefined) return false;
  // Headless and older prompts name no origin.
  return promptSource === 'system' || (origin?.kind ?? 'human') !== 'human';
}

/** A queued prompt can be saved again, as another attachment or as a `user` record. */
function queuedEventsOnce(record: ClaudeRecord, state: State, source: ClaudeSource): ReadEvent[] {
  const queued = inputEvents(record, source);
  const id = record.attachment?.source_uuid;
  if (!id || !queued.some(isTyped)) return queued;
  if (state.queuedPrompts.includes(id)) return [];
  state.queuedPrompts = [...state.queuedPrompts, id].slice(-REMEMBERED_QUEUED_PROMPTS);
  return queued;
}

function asSubagentOutput(event: ReadEvent): ReadEvent[] {
  return 'text' in event ? [{ type: 'tool_result', name: 'sub-agent', text: event.text }] : [];
}
