import * as z from 'zod';
import { pageSchema } from '../session.js';
import { logSchema, statusSchema } from './workflow.js';

export const workflowSummariesSchema = z.object({
  workflows: z.array(
    statusSchema.shape.run
      .pick({ id: true, state: true, round: true, updatedAt: true, next: true })
      .extend({ title: z.string(), stalled: z.boolean() }),
  ),
  total: z.int(),
  nextOffset: z.int().nullable(),
});
export type WorkflowSummaries = z.infer<typeof workflowSummariesSchema>;

export const timelineInputSchema = pageSchema.extend({ workflow: z.string().max(200) });
export const timelineSchema = statusSchema.extend({
  handoffs: logSchema.shape.handoffs,
  nextOffset: z.int().nullable(),
});
export type Timeline = z.infer<typeof timelineSchema>;
