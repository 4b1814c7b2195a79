import { blocksOf, listOf, maybe, maybeText } from '@confer/adapter-kit';
import * as z from 'zod';

const callSchema = z.object({
  id: maybeText,
  function: z.object({ name: maybeText, arguments: z.unknown().optional() }),
});
const itemsSchema = listOf(z.object({ content: maybeText }));

const entrySchema = z.object({
  message: z.object({
    role: z.string(),
    content: blocksOf(z.object({ type: maybeText, text: maybeText })),
    toolCalls: listOf(callSchema),
    toolCallId: maybeText,
    usage: maybe(z.looseObject({ model: maybeText })),
  }),
  toolCallStates: listOf(z.object({ toolCall: callSchema, status: maybeText, output: itemsSchema })),
  contextItems: itemsSchema,
  reasoning: maybe(z.object({ text: maybeText })),
  conversationSummary: maybeText,
});
export type Entry = z.infer<typeof entrySchema>;

export const sessionSchema = z.object({
  title: maybeText,
  workspaceDirectory: maybeText,
  history: z.array(maybe(entrySchema)),
  usage: z.unknown().optional(),
});
export type Session = z.infer<typeof sessionSchema>;

export const indexSchema = listOf(z.object({ sessionId: z.string(), dateCreated: z.string() }));
