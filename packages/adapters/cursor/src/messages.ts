// A message as the CLI's store and the exported transcripts have it.
import {
  blockEvents,
  blocksOf,
  maybe,
  maybeFlag,
  maybeText,
  outputText,
  type ReadEvent,
  type Role,
  toolCall,
} from '@confer/adapter-kit';
import * as z from 'zod';

export const PATH_ARGUMENTS = ['path', 'file_path', 'targetFile', 'target_file', 'relativeWorkspacePath'];
const QUERY = /<user_query>([\s\S]*)<\/user_query>/;
const INJECTED = /^\s*<(user_info|system_reminder|rules|git_status|agent_transcripts|open_and_recently_viewed_files)>/;
const SUMMARY = /^\s*\[Previous conversation summary\]/;

const anything = z.unknown().optional();
const blockSchema = z.object({
  type: maybeText,
  text: maybeText,
  thinking: maybeText,
  id: maybeText,
  toolCallId: maybeText,
  name: maybeText,
  toolName: maybeText,
  input: anything,
  args: anything,
  content: anything,
  result: anything,
  isError: maybeFlag,
});

export const contentSchema = blocksOf(blockSchema);

export const messageSchema = z.object({
  role: z.string(),
  content: contentSchema,
  createdAt: anything,
  providerOptions: maybe(z.object({ cursor: z.object({ modelName: maybeText }) })),
});

export function messageEvents(role: string, content: z.infer<typeof contentSchema>): ReadEvent[] {
  if (role === 'system') return [];
  if (role === 'user' || role === 'assistant') return content.flatMap((block) => eventsOf(role, block));
  if (role === 'tool') return content.flatMap((block) => eventsOf('assistant', block));
  return [{ type: 'unknown', recordType: `message/${role}` }];
}

/** What was typed is wrapped, among what Cursor adds for the model. */
export function promptEvents(text: string): ReadEvent[] {
  const query = QUERY.exec(text);
  if (SUMMARY.test(text)) return [{ type: 'compaction', text }];
  if (!query) return [INJECTED.test(text) ? { type: 'context', text } : { type: 'text', role: 'user', text }];
  const around = text.replace(QUERY, '').trim();
  const typed: ReadEvent = { type: 'text', role: 'user', text: query[1] ?? '' };
  return around ? [typed, { type: 'context', text: around }] : [typed];
}

function eventsOf(role: Role, block: z.infer<typeof blockSchema>): ReadEvent[] {
  const { type = '', text = '', toolCallId: callId = block.id } = block;
  switch (type.replace('-', '_')) {
    case 'text':
      // The marker stands for reasoning that was left out.
      return role === 'user'
        ? promptEvents(text)
        : [{ type: 'text', role, text: text.replace(/\[REDACTED\]\s*$/, '') }];
    case 'reasoning':
    case 'redacted_reasoning':
      return [{ type: 'reasoning', text }];
    case 'tool_use':
    case 'tool_call':
      return [
        toolCall(block.toolName ?? block.name, block.args ?? block.input, { callId, pathArguments: PATH_ARGUMENTS }),
      ];
    case 'tool_result':
      return [{ type: 'tool_result', callId, isError: block.isError, text: outputText(block.result ?? block.content) }];
    default:
      return blockEvents(role, block);
  }
}
