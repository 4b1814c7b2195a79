import * as z from 'zod';
import { selectionSchema } from '../selection.js';
import { readInputSchema, readOutputSchema, type Transcript } from './read.js';

export const askInputSchema = readInputSchema.extend({
  question: z
    .string()
    .trim()
    .min(1)
    .max(32_000)
    .describe('It always covers the whole session; a window shapes only the fallback'),
  with: z.string().optional().describe('The kind of agent that answers'),
  model: selectionSchema.optional(),
  effort: selectionSchema.optional(),
  timeout: z.int().min(1).max(86_400).optional().describe('Seconds for all stages together; 120 by default'),
  fallback: z
    .boolean()
    .optional()
    .describe('false fails, instead of returning the transcript, when asking cannot happen'),
});
export type AskInput = z.infer<typeof askInputSchema>;

const answerSchema = z.object({
  answer: z.string(),
  /** The agent that answered, and the time of all stages. */
  summarizer: z.object({ kind: z.string(), elapsedMs: z.int() }),
  context: z.discriminatedUnion('mode', [
    z.object({ mode: z.literal('full'), searchMatches: z.int() }),
    z.object({
      mode: z.literal('summary'),
      agent: z.string(),
      /** Empty for the agent's default. */
      model: z.string(),
      effort: z.string(),
      elapsedMs: z.int(),
      searchMatches: z.int(),
    }),
  ]),
  /** The cited messages that the session has, and those that it does not. */
  citations: z.array(z.int()),
  invalidCitations: z.array(z.int()),
});
export type Answer = z.infer<typeof answerSchema>;

/** An answer and no messages, or `askFailed` and the messages. */
export const askOutputSchema = readOutputSchema.extend({
  question: z.string(),
  ...answerSchema.partial().shape,
  askFailed: z.string().optional(),
});
export type AskOutput = z.infer<typeof askOutputSchema>;
export type AskStream = Omit<AskOutput, 'messages'> & Pick<Transcript, 'messages'>;

const stepSchema = z.object({
  kind: z.string(),
  argv: z.array(z.string()),
  /** The names of the variables that Confer sets. */
  env: z.array(z.string()),
  /** Commands that run first, and can change `argv`. */
  probes: z.array(z.array(z.string())),
});

export const askPlanSchema = z.object({
  sessionId: z.string(),
  total: z.int(),
  mode: z.enum(['full', 'summary']),
  estimatedTokens: z.int(),
  answerer: stepSchema,
  summarizer: stepSchema.extend({ pieces: z.int() }).optional(),
  warnings: z.array(z.string()),
});
export type AskPlan = z.infer<typeof askPlanSchema>;
