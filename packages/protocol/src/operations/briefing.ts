import * as z from 'zod';
import { referenceSchema, sessionFilterSchema, sessionSchema, warningsSchema } from '../session.js';

export const briefingInputSchema = z.strictObject({
  session: referenceSchema,
  maxTokens: z
    .int()
    .min(600)
    .max(1_000_000)
    .optional()
    .describe('The most that the briefing may take; 6,000 by default'),
  summarize: z.boolean().optional().describe('Also have an agent summarize the whole session'),
  with: z.string().optional().describe('The agent that goes on. It summarizes, unless ask.summary.agent is set'),
  cwd: z.string().min(1).optional().describe("Where the work goes on; the session's directory by default"),
});
export type BriefingInput = z.infer<typeof briefingInputSchema>;

export const briefingSchema = z.object({
  session: sessionSchema,
  /** Where the work goes on. */
  cwd: z.string(),
  text: z.string(),
  estimatedTokens: z.int(),
  warnings: warningsSchema,
});
export type Briefing = z.infer<typeof briefingSchema>;

export const handoverSchema = briefingSchema.extend({
  agent: z.string(),
  /** To be run in `cwd`, on a terminal. */
  argv: z.array(z.string()),
  /** The agent's first prompt, which names `file`. */
  prompt: z.string(),
  /** The agent cannot open with a prompt, so the person has to paste it. */
  needsPaste: z.boolean(),
  /** Holds the briefing, alone in a private folder. The caller removes that once the agent has ended. */
  file: z.string(),
});
export type Handover = z.infer<typeof handoverSchema>;

export const latestInputSchema = sessionFilterSchema.omit({ except: true });
export const latestOutputSchema = z.object({ session: sessionSchema.nullable(), warnings: warningsSchema });

export const successorsSchema = z.object({ agents: z.array(z.string()) });
