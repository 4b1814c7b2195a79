import * as z from 'zod';
import { messageSchema } from '../message.js';
import { referenceSchema, sessionSchema, warningsSchema } from '../session.js';

const contentOptionsSchema = z.strictObject({
  tools: z.boolean().optional().describe("Include each tool call's input and output, and shell escapes"),
  thinking: z.boolean().optional().describe("Include the agent's reasoning"),
  details: z.boolean().optional().describe('Include every detail: also injected context, summaries and commands'),
  mask: z.boolean().optional().describe('false reads the local original, secrets included'),
});
export type ContentOptions = z.infer<typeof contentOptionsSchema>;

const windowSchema = z.strictObject({
  last: z.int().min(1).optional().describe('Only the last N messages'),
  start: z.int().min(0).optional().describe('The first message to show, from 0; overrides last'),
  end: z.int().min(0).optional().describe('The message to stop before; overrides last'),
  maxTokens: z.int().min(1).optional().describe('Show the whole messages that fit in about this many tokens'),
});
export type Window = z.infer<typeof windowSchema>;

export const readInputSchema = z.strictObject({
  session: referenceSchema,
  ...windowSchema.shape,
  ...contentOptionsSchema.shape,
});
export type ReadInput = z.infer<typeof readInputSchema>;

const rangeSchema = z.tuple([z.int(), z.int()]);

export const readOutputSchema = sessionSchema.extend({
  total: z.int(),
  /** The first message shown, and the one after the last. */
  range: rangeSchema,
  /** The messages that were asked for and did not fit in `maxTokens`. */
  omitted: rangeSchema.nullable(),
  /** Not even one message fitted, so the one shown is cut short. */
  truncated: z.boolean(),
  warnings: warningsSchema,
  messages: z.array(messageSchema),
});
export type ReadOutput = z.infer<typeof readOutputSchema>;

/** A `ReadOutput` whose messages arrive one by one, for sessions that are too large to hold. */
export type Transcript = Omit<ReadOutput, 'messages'> & { messages: AsyncIterable<ReadOutput['messages'][number]> };
