// What the person saw: the `event_msg` records. Prompts and replies come from here.
import { plainText, type ReadEvent } from '@confer/adapter-kit';
import { goalUpdateEvents } from './goals.js';
import { promptEvents } from './prompts.js';
import { type Item, type Part, type Payload, textOf, unknownParts } from './records.js';
import { isInjected } from './response-items.js';
import { isSecondForm, type State } from './state.js';

/** Events that report progress, or repeat a response item. */
const SILENT_EVENTS = new Set([
  'background_event',
  'context_compacted',
  'deprecation_notice',
  'guardian_assessment',
  'guardian_warning',
  'hook_completed',
  'hook_started',
  'item_started',
  'model_reroute',
  'plan_update',
  'session_configured',
  'shutdown_complete',
  'stream_error',
  'sub_agent_activity',
  'task_complete',
  'task_started',
  'terminal_interaction',
  'thread_name_updated',
  'thread_rolled_back',
  'thread_settings_applied',
  'token_count',
  'turn_complete',
  'turn_diff',
  'turn_started',
  'undo_completed',
  'undo_started',
  'user_message',
  'view_image_tool_call',
  'warning',
]);
const SILENT_EVENT_FAMILIES =
  /^(agent_reasoning|collab_|dynamic_tool_call_|exec_command_|image_generation_|mcp_|patch_apply_|web_search_)/;
/** Items that repeat a response item. */
const SILENT_ITEMS = new Set([
  'CollabAgentToolCall',
  'ContextCompaction',
  'DynamicToolCall',
  'Extension',
  'FileChange',
  'FunctionCallOutput',
  'HookPrompt',
  'ImageGeneration',
  'ImageView',
  'McpToolCall',
  'Reasoning',
  'Sleep',
  'SubAgentActivity',
  'WebSearch',
]);

interface Message {
  role: 'user' | 'assistant';
  parts: Part[];
}

export function screenEvents(payload: Payload, state: State): ReadEvent[] {
  const { type = '', item } = payload;
  const message = messageIn(payload);
  if (message) return messageEvents(message, type, state);
  switch (type) {
    case 'item_completed':
      return item ? itemEvents(item, state) : [];
    case 'thread_goal_updated':
      return goalUpdateEvents(payload, state);
    case 'entered_review_mode':
      return startReview(payload.user_facing_hint, state);
    case 'exited_review_mode':
    case 'turn_aborted':
      state.isReviewing = false;
      return [];
    case 'error':
      return [{ type: 'context', text: payload.message ?? '' }];
    default:
      if (SILENT_EVENTS.has(type) || SILENT_EVENT_FAMILIES.test(type)) return [];
      return [{ type: 'unknown', recordType: `event_msg/${type}` }];
  }
}

/** The prompt or reply that an event holds, in the older form or the newer. */
export function messageIn(payload: Payload): Message | undefined {
  const { type, item, message = '' } = payload;
  if (type === 'agent_message') return { role: 'assistant', parts: [{ type: 'text', text: message }] };
  if (type === 'user_message' && (payload.kind ?? 'plain') === 'plain' && !isInjected(payload)) {
    const images = [...payload.images, ...payload.local_images].map(() => ({ type: 'image' }));
    return { role: 'user', parts: [...images, { type: 'text', text: message }] };
  }
  if (type !== 'item_completed') return undefined;
  if (item?.type === 'UserMessage') return { role: 'user', parts: item.content };
  if (item?.type === 'AgentMessage') return { role: 'assistant', parts: item.content };
  if (item?.type === 'Plan') return { role: 'assistant', parts: [{ type: 'text', text: item.text }] };
  return undefined;
}

function messageEvents({ role, parts }: Message, form: string, state: State): ReadEvent[] {
  const text = textOf(parts);
  if (isSecondForm(state, form, role, text)) return [];
  if (role === 'assistant') return [{ type: 'text', role, text }, ...unknownParts(parts)];
  if (state.isReviewing) return [{ type: 'context', text }];
  return [...promptEvents(parts), ...unknownParts(parts)];
}

function itemEvents(item: Item, state: State): ReadEvent[] {
  const { type = '' } = item;
  switch (type) {
    case 'CommandExecution': {
      if (item.source !== 'user_shell') return [];
      const command = Array.isArray(item.command) ? item.command.at(-1) : item.command;
      return [{ type: 'shell', text: `!${plainText(command)}\n${item.aggregated_output ?? ''}` }];
    }
    case 'EnteredReviewMode':
      return startReview(item.user_facing_hint, state);
    case 'ExitedReviewMode':
      state.isReviewing = false;
      return [];
    default:
      return SILENT_ITEMS.has(type) ? [] : [{ type: 'unknown', recordType: `item_completed/${type}` }];
  }
}

/** The hint is what the person picked, or the instructions that they typed. */
function startReview(hint: string | undefined, state: State): ReadEvent[] {
  if (state.isReviewing) return [];
  state.isReviewing = true;
  return [{ type: 'text', role: 'user', text: `/review ${hint ?? ''}` }];
}
