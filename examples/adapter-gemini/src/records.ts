import { blocksOf, listOf, maybe, maybeText } from '@confer/adapter-kit';
import * as z from 'zod';

const anything = z.unknown().optional();
const callSchema = z.object({ id: maybeText, name: maybeText, args: anything });
const partSchema = z.object({
  text: maybeText,
  thought: maybe(z.boolean()),
  inlineData: maybe(z.object({ mimeType: maybeText })),
  functionCall: maybe(callSchema),
  functionResponse: maybe(z.object({ id: maybeText, response: anything })),
});
const partsSchema = blocksOf(partSchema);
export type Part = z.infer<typeof partSchema>;

/** The header, a message, or an edit. */
export const recordSchema = z.object({
  sessionId: maybeText,
  startTime: maybeText,
  id: maybeText,
  type: maybeText,
  timestamp: maybeText,
  content: partsSchema,
  /** What was typed, where `content` is its expansion. */
  displayContent: partsSchema,
  thoughts: listOf(z.object({ subject: maybeText, description: maybeText })),
  toolCalls: listOf(callSchema.extend({ status: maybeText, result: partsSchema })),
  $set: maybe(z.object({ summary: maybeText })),
  $patch: maybe(
    z.object({ updates: listOf(z.object({ id: z.string(), content: partsSchema })), removeIds: listOf(z.string()) }),
  ),
  $rewindTo: maybeText,
});

export type Message = z.infer<typeof recordSchema> & { offset: number };

export function textOf(parts: readonly Part[]): string {
  return parts.flatMap(({ text, thought }) => (text && !thought ? text : [])).join('');
}
