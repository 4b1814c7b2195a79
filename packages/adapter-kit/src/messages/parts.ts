// The parts of Google's Gemini API, as Gemini CLI and its descendants save them.
import type { ReadEvent, Role } from '@confer/protocol';
import * as z from 'zod';
import { plainText, toolCall } from '../events.js';
import { blocksOf, maybe, maybeFlag, maybeText } from '../loose.js';

export interface MessagePart {
  text?: string;
  thought?: boolean;
  inlineData?: { mimeType?: string };
  functionCall?: { id?: string; name?: string; args?: unknown };
  functionResponse?: { id?: string; response?: Record<string, unknown> };
}

const OTHER_KNOWN_FIELDS = ['fileData', 'thoughtSignature'];

export const messageParts: z.ZodType<MessagePart[]> = blocksOf(
  z.looseObject({
    text: maybeText,
    thought: maybeFlag,
    inlineData: maybe(z.object({ mimeType: maybeText })),
    functionCall: maybe(z.object({ id: maybeText, name: maybeText, args: z.unknown().optional() })),
    functionResponse: maybe(z.object({ id: maybeText, response: maybe(z.record(z.string(), z.unknown())) })),
  }),
);

export function partEvents(role: Role, part: MessagePart): ReadEvent[] {
  const { text, thought, inlineData, functionCall: call, functionResponse: result } = part;
  if (call) return [toolCall(call.name, call.args, { callId: call.id })];
  if (result) {
    const { output, error } = result.response ?? {};
    const isError = error !== undefined;
    return [{ type: 'tool_result', callId: result.id, isError, text: plainText(output ?? error ?? result.response) }];
  }
  if (inlineData) {
    const isImage = inlineData.mimeType?.startsWith('image/');
    return [{ type: 'text', role, text: isImage ? '[image]' : `[file: ${inlineData.mimeType}]` }];
  }
  if (text !== undefined) return [thought ? { type: 'reasoning', text } : { type: 'text', role, text }];
  const [field] = Object.entries(part).find(([, value]) => value !== undefined) ?? [];
  return field && !OTHER_KNOWN_FIELDS.includes(field) ? [{ type: 'unknown', recordType: `part/${field}` }] : [];
}
