import * as z from 'zod';
import { sessionSchema, warningsSchema } from '../session.js';
import { askInputSchema, askPlanSchema } from './ask.js';
import { searchInputSchema, searchOutputSchema } from './search.js';

const asking = askInputSchema.shape;

export const askHistoryInputSchema = searchInputSchema
  .omit({ query: true, regex: true, offset: true, limit: true, matchPage: true })
  .extend({
    question: z.string().trim().min(1).max(4096).describe('In plain words; it is also what is searched for'),
    limit: z.int().min(1).max(50).optional().describe('How many sessions to draw on; 8 by default'),
    maxTokens: z.int().min(500).optional().describe('The budget for all passages; 12000 by default'),
    with: asking.with,
    model: asking.model,
    effort: asking.effort,
    timeout: asking.timeout,
    fallback: z
      .boolean()
      .optional()
      .describe('false fails, instead of returning the search, when asking cannot happen'),
  });
export type AskHistoryInput = z.infer<typeof askHistoryInputSchema>;

/** A session that the agent was shown a part of. */
const sourceSchema = sessionSchema.extend({ messageIndexes: z.array(z.int()) });

const citationSchema = z.object({ sessionId: z.string(), ref: z.string(), messageIndex: z.int() });
export type HistoryCitation = z.infer<typeof citationSchema>;

/** An answer with empty `hits` and `closest`, or `askFailed` and the search's results. */
export const askHistoryOutputSchema = searchOutputSchema.extend({
  question: z.string(),
  answer: z.string().optional(),
  /** The agent that answered, and the time that it took. */
  summarizer: z.object({ kind: z.string(), elapsedMs: z.int() }).optional(),
  sources: z.array(sourceSchema).optional(),
  /** The cited messages that the agent was shown. */
  citations: z.array(citationSchema).optional(),
  /** The others, as "<session> msg N". */
  invalidCitations: z.array(z.string()).optional(),
  askFailed: z.string().optional(),
});
export type AskHistoryOutput = z.infer<typeof askHistoryOutputSchema>;

export const askHistoryPlanSchema = z.object({
  sources: z.array(sourceSchema),
  estimatedTokens: z.int(),
  answerer: askPlanSchema.shape.answerer,
  warnings: warningsSchema,
});
export type AskHistoryPlan = z.infer<typeof askHistoryPlanSchema>;
