// What the model saw. Tool calls and reasoning come from here, and text too in files that have no text events.
import { parseObject, plainText, type ReadEvent, toolCall } from '@confer/adapter-kit';
import { goalWakeUpEvents, noteGoal } from './goals.js';
import { answerEvents, promptEvents } from './prompts.js';
import { type Payload, partsSchema, textOf, unknownParts } from './records.js';
import type { State } from './state.js';

const INJECTED_TAGS = [
  'codex_internal_context',
  'collaboration_mode',
  'environment_context',
  'goal_context',
  'hook_prompt',
  'multi_agent_mode',
  'recommended_plugins',
  'skill',
  'subagent_notification',
  'turn_aborted',
  'user_action',
  'user_shell_command',
  '\\w+[ _]instructions',
];
const INJECTED = new RegExp(`^\\s*(# AGENTS\\.md instructions|<(${INJECTED_TAGS.join('|')})( \\w+="[^"]*")?>)`);
const PLAN_TAG = /^<\/?proposed_plan>$\n?/gm;
const BOOKKEEPING = new Set([
  'additional_tools',
  'compaction',
  'compaction_summary',
  'compaction_trigger',
  'context_compaction',
  'ghost_snapshot',
]);

export function responseItemEvents(item: Payload, state: State): ReadEvent[] {
  const { type } = item;
  if (type === undefined || BOOKKEEPING.has(type)) return [];
  if (type === 'message') return messageEvents(item, state);
  if (type === 'reasoning') return [{ type: 'reasoning', text: textOf([...item.summary, ...item.content]) }];
  if (type === 'agent_message') return [{ type: 'context', text: textOf(item.content) }];
  if (type.endsWith('_output')) return resultEvents(item, state);
  if (type.endsWith('_call')) return callEvents(item, state);
  return [{ type: 'unknown', recordType: `response_item/${type}` }];
}

export function isInjected(item: Payload): boolean {
  const kinds = item.internal_chat_message_metadata_passthrough?.content_item_kinds;
  return (
    INJECTED.test(item.message ?? textOf(item.content)) || (kinds?.every((kind) => !kind.startsWith('user.')) ?? false)
  );
}

function messageEvents(item: Payload, state: State): ReadEvent[] {
  const { role, content } = item;
  if (role === 'developer' || role === 'system') return [];
  if (role !== 'user' && role !== 'assistant') return [{ type: 'unknown', recordType: `message/${role}` }];
  const text = textOf(content);
  if (role === 'user' && isInjected(item)) return [...goalWakeUpEvents(text, state), { type: 'context', text }];
  // A review that was killed has no closing event, and must not swallow the next prompt.
  if (role === 'user') state.isReviewing = false;

  const unknown = unknownParts(content);
  if (state.hasTextEvents) return unknown;
  if (role === 'user') return [...promptEvents(content), ...unknown];
  return [{ type: 'text', role, text: text.replace(PLAN_TAG, '') }, ...unknown];
}

function callEvents(item: Payload, state: State): ReadEvent[] {
  const { call_id: callId, name = item.type?.replace(/_call$/, '') } = item;
  if (name === 'request_user_input' && callId) state.openQuestions.push(callId);
  if (name === 'create_goal') noteGoal(plainText(parseObject(plainText(item.arguments))?.objective), state);
  return [toolCall(name, item.arguments ?? item.input ?? item.action, { callId })];
}

function resultEvents({ call_id: callId, output }: Payload, state: State): ReadEvent[] {
  const text = outputText(output);
  const result: ReadEvent = { type: 'tool_result', callId, text, ...outcomeOf(output, text) };
  if (!callId || !state.openQuestions.includes(callId)) return [result];
  state.openQuestions = state.openQuestions.filter((open) => open !== callId);
  return [result, ...answerEvents(text)];
}

/** codex saves no flag for a failure, and only tells the model in a header. */
function outcomeOf(output: unknown, text: string): { exitCode?: number; isError?: true } {
  const [header = ''] = text.slice(0, 500).split(/^Output:/m);
  const wrapper = typeof output === 'string' && output.startsWith('{"output":') ? output.slice(-200) : undefined;
  const code = wrapper
    ? /"exit_code":(-?\d{1,9})/.exec(wrapper)
    : /^(?:Process exited with code|Exit code:) (-?\d{1,9})$/m.exec(header);
  if (code) return { exitCode: Number(code[1]) };
  return /^(Script failed|apply_patch verification failed|patch rejected)/.test(header) ? { isError: true } : {};
}

function outputText(output: unknown): string {
  if (Array.isArray(output)) return textOf(partsSchema.parse(output));
  if (typeof output !== 'string') return plainText(output);
  // Older versions wrap a command's output in a JSON document of its own.
  const wrapped = output.startsWith('{"output":') ? parseObject(output)?.output : undefined;
  return typeof wrapped === 'string' ? wrapped : output;
}
