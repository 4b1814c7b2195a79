// What the model saw. Tool calls and reasoning come from here, and text too in files that have no text events.
import { parseObject, plainText, type ReadEvent, toolCall } from '@confer/adapter-kit';
import { type Payload, partsSchema, textOf } from './records.js';

const INJECTED =
  /^\s*(# AGENTS\.md instructions|<(environment_context|user_instructions|user_shell_command|user_action|turn_aborted|skill|subagent_notification|recommended_plugins|collaboration_mode|multi_agent_mode|\w+[ _]instructions)>)/;
const IMAGE_WRAPPER = /^<\/?image\b[^\n]*>$/;
const BOOKKEEPING = new Set(['additional_tools', 'ghost_snapshot', 'compaction', 'compaction_summary']);

export function responseItemEvents(item: Payload, textIsElsewhere: boolean): ReadEvent[] {
  const { type, call_id: callId } = item;
  if (type === undefined || BOOKKEEPING.has(type)) return [];
  if (type === 'message') return messageEvents(item, textIsElsewhere);
  if (type === 'reasoning') return [{ type: 'reasoning', text: textOf([...item.summary, ...item.content]) }];
  if (type === 'agent_message') return [{ type: 'context', text: textOf(item.content) }];
  if (type.endsWith('_output')) return [{ type: 'tool_result', callId, text: outputText(item.output) }];
  if (!type.endsWith('_call')) return [{ type: 'unknown', recordType: `response_item/${type}` }];
  return [toolCall(item.name ?? type.replace(/_call$/, ''), item.arguments ?? item.input ?? item.action, { callId })];
}

export function isInjected(item: Payload): boolean {
  const kinds = item.internal_chat_message_metadata_passthrough?.content_item_kinds;
  return (
    INJECTED.test(item.message ?? textOf(item.content)) || (kinds?.every((kind) => !kind.startsWith('user.')) ?? false)
  );
}

function messageEvents(item: Payload, textIsElsewhere: boolean): ReadEvent[] {
  const { role, content } = item;
  if (role !== 'user' && role !== 'assistant') return [];
  if (role === 'user' && isInjected(item)) return [{ type: 'context', text: textOf(content) }];
  if (textIsElsewhere) return [];
  return [{ type: 'text', role, text: textOf(content.filter(({ text = '' }) => !IMAGE_WRAPPER.test(text))) }];
}

function outputText(output: unknown): string {
  if (Array.isArray(output)) return textOf(partsSchema.parse(output));
  if (typeof output !== 'string') return plainText(output);
  // Older versions wrap a command's output in a JSON document of its own.
  const wrapped = output.startsWith('{"output":') ? parseObject(output)?.output : undefined;
  return typeof wrapped === 'string' ? wrapped : output;
}
