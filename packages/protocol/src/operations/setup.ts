import * as z from 'zod';
import { warningsSchema } from '../session.js';

export const setupInputSchema = z.strictObject({
  agent: z.array(z.string()).optional().describe('Only these agents, installed or not'),
  remove: z.boolean().optional(),
  dryRun: z.boolean().optional(),
});
export type SetupInput = z.infer<typeof setupInputSchema>;

export const setupOutputSchema = z.object({
  agents: z.array(z.string()),
  /** The agents that could be set up, and are not on PATH. */
  notInstalled: z.array(z.string()),
  changes: z.array(
    z.object({
      agent: z.string(),
      file: z.string(),
      action: z.enum(['add', 'update', 'remove']),
      /** Such as "the skill confer-sessions". */
      what: z.string(),
    }),
  ),
  /** What could not be changed. Those files are as they were. */
  problems: z.array(z.string()),
  warnings: warningsSchema,
});
export type SetupOutput = z.infer<typeof setupOutputSchema>;
