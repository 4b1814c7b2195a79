import * as z from 'zod';
import { warningsSchema } from '../session.js';

export const setupInputSchema = z.strictObject({
  agent: z.array(z.string()).optional().describe('Only these agents, installed or not'),
  remove: z.boolean().optional(),
  dryRun: z.boolean().optional(),
  tools: z
    .array(z.string().regex(/^[a-z]+$/))
    .min(1)
    .optional()
    .describe('The MCP tool sets of a server that is added; all by default'),
  replacesTools: z.boolean().optional().describe('Also give those sets to a server that is there already'),
  allow: z
    .strictObject({ tools: z.array(z.string().regex(/^\w+$/)) })
    .optional()
    .describe('Let the agents run the commands that only read, and these MCP tools, without asking'),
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
