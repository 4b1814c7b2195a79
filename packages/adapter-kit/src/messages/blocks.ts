// The content blocks of Anthropic's Messages API, which many agents save whatever their model.
import type { ReadEvent, Role } from '@confer/protocol';
import * as z from 'zod';
import { plainText, toolCall } from '../events.js';
import { blocksOf, maybeFlag, maybeText } from '../loose.js';

export interface MessageBlock {
  type?: string;
  text?: string;
  thinking?: string;
  id?: string;
  name?: string;
  input?: unknown;
  tool_use_id?: string;
  content?: unknown;
  is_error?: boolean;
}

export const messageBlocks: z.ZodType<MessageBlock[]> = blocksOf(
  z.object({
    type: maybeText,
    text: maybeText,
    thinking: maybeText,
    id: maybeText,
    name: maybeText,
    input: z.unknown().optional(),
    tool_use_id: maybeText,
    content: z.unknown().optional(),
    is_error: maybeFlag,
  }),
);

export function blockEvents(role: Role, block: MessageBlock): ReadEvent[] {
  switch (block.type) {
    case 'text':
      return [{ type: 'text', role, text: block.text ?? '' }];
    case 'image':
    case 'document':
      return [{ type: 'text', role, text: `[${block.type}]` }];
    case 'thinking':
    case 'redacted_thinking':
      return [{ type: 'reasoning', text: block.thinking ?? '' }];
    case 'tool_use':
      return [toolCall(block.name, block.input, { callId: block.id })];
    case 'tool_result':
      return [
        { type: 'tool_result', callId: block.tool_use_id, isError: block.is_error, text: outputText(block.content) },
      ];
    default:
      return [{ type: 'unknown', recordType: `block/${block.type}` }];
  }
}

/** A tool's output as text: the words of its text blocks, a label for each image, and anything else in full. */
export function outputText(output: unknown): string {
  if (!Array.isArray(output)) return plainText(output);
  const texts = output.map((item) => {
    const [block] = messageBlocks.parse([item]);
    if (block?.type === 'image') return '[image]';
    return block?.text ?? plainText(item);
  });
  return texts.join('\n');
}
