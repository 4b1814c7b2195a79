import { listOf, type MessagePart, maybe, maybeText, messageParts } from '@confer/adapter-kit';
import * as z from 'zod';

const callSchema = z.object({
  id: maybeText,
  name: maybeText,
  args: z.unknown().optional(),
  result: messageParts,
});

/** The header, a message, or an edit. */
export const recordSchema = z.object({
  sessionId: maybeText,
  startTime: maybeText,
  summary: maybeText,
  id: maybeText,
  type: maybeText,
  timestamp: maybeText,
  content: messageParts,
  /** What was typed, where `content` is its expansion. */
  displayContent: messageParts,
  thoughts: listOf(z.object({ subject: maybeText, description: maybeText })),
  toolCalls: listOf(callSchema),
  model: maybeText,
  tokens: z.unknown().optional(),
  $set: maybe(z.object({ summary: maybeText })),
  $patch: maybe(
    z.object({ updates: listOf(z.object({ id: z.string(), content: messageParts })), removeIds: listOf(z.string()) }),
  ),
  $rewindTo: maybeText,
});

/** Older versions keep the header and the messages as one document. */
export const documentSchema = recordSchema.extend({ messages: listOf(recordSchema) });

export type Message = z.infer<typeof recordSchema> & { offset?: number };

export function textOf(parts: readonly MessagePart[]): string {
  return parts.flatMap(({ text, thought }) => (text && !thought ? text : [])).join('');
}
