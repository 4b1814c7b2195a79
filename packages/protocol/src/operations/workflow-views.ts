import * as z from 'zod';
import { pageSchema } from '../session.js';
import { diffOutputSchema } from './work.js';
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
  /** The whole of the planner's final report, once the workflow is completed. */
  report: z
    .object({
      text: z.string(),
      /** Says that no independent review took place, where that is so. */
      caveat: z.string().nullable(),
    })
    .nullable(),
  nextOffset: z.int().nullable(),
});
export type Timeline = z.infer<typeof timelineSchema>;

export const workflowDiffInputSchema = timelineInputSchema.pick({ workflow: true });
export const workflowDiffSchema = diffOutputSchema.extend({
  /** Only the first 1,000,000 characters are given. */
  truncated: z.boolean(),
});
export type WorkflowDiff = z.infer<typeof workflowDiffSchema>;
