import * as z from 'zod';
import { callerSchema } from './self.js';

export const activityStateSchema = z.enum(['working', 'queued', 'waiting', 'crashed']);

export const activityInputSchema = callerSchema.extend({
  of: z.string().optional().describe('A launched session or a workflow'),
  after: z.int().optional().describe('Wait until the version is past this'),
  timeout: z.int().min(1).optional(),
});
export type ActivityInput = z.infer<typeof activityInputSchema>;
export const activitySchema = z.object({
  version: z.int(),
  title: z.string().nullable(),
  sessions: z.array(
    z.object({
      sessionId: z.string(),
      name: z.string(),
      kind: z.string(),
      state: activityStateSchema.nullable(),
      updatedAt: z.int().nullable(),
      error: z.string().nullable(),
      isCaller: z.boolean(),
    }),
  ),
  /** Sessions left out for having been idle for over a day. */
  older: z.int(),
});
export type Activity = z.infer<typeof activitySchema>;
