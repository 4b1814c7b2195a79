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
