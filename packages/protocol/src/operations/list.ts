import * as z from 'zod';
import { pageSchema, sessionFilterSchema, sessionSchema, warningsSchema } from '../session.js';

export const listInputSchema = sessionFilterSchema.extend({
  subagents: z.boolean().optional().describe('Include sub-agent sessions'),
  ...pageSchema.shape,
});
export type ListInput = z.infer<typeof listInputSchema>;

export const listOutputSchema = z.object({
  sessions: z.array(sessionSchema),
  /** The sessions that match, before the limit. */
  total: z.int(),
  nextOffset: z.int().nullable(),
  hiddenSubagents: z.int(),
  filteredOut: z.int(),
  warnings: warningsSchema,
});
export type ListOutput = z.infer<typeof listOutputSchema>;

export const projectListSchema = z.object({
  /** Directories, the one with the latest session first. */
  projects: z.array(z.string()),
  /** Only the newest 5,000 sessions were looked at. */
  truncated: z.boolean(),
  warnings: warningsSchema,
});
export type ProjectList = z.infer<typeof projectListSchema>;
