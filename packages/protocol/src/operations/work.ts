// What becomes of the work of a workflow or a plain spawn: looking at it, merging it, and tidying up.
import * as z from 'zod';
import { callerSchema } from './self.js';

const aboutWorkSchema = callerSchema.extend({
  workflow: z
    .string()
    .optional()
    .describe("A workflow's or a plain spawn's id, or a prefix; the latest here by default"),
});
export type AboutWork = z.infer<typeof aboutWorkSchema>;

const work = { id: z.string(), title: z.string(), warnings: z.array(z.string()) };

export const diffInputSchema = aboutWorkSchema.extend({
  stat: z.boolean().optional().describe('Only how much each file changed'),
});
export type DiffInput = z.infer<typeof diffInputSchema>;
export const diffOutputSchema = z.object({
  ...work,
  /** One, or one for each task that has a branch of its own. */
  diffs: z.array(z.object({ branch: z.string().nullable(), base: z.string(), text: z.string() })),
});
export type DiffOutput = z.infer<typeof diffOutputSchema>;

export const mergeInputSchema = aboutWorkSchema.extend({
  squash: z.boolean().optional().describe('As one commit'),
  force: z.boolean().optional().describe('Also when it is unfinished, unchecked or stale'),
});
export type MergeInput = z.infer<typeof mergeInputSchema>;
export const mergeOutputSchema = z.object({
  ...work,
  /** In the order in which they were merged. Empty when there was nothing left to merge. */
  branches: z.array(z.string()),
  into: z.string(),
  commit: z.string(),
});
export type MergeOutput = z.infer<typeof mergeOutputSchema>;

export const cleanInputSchema = aboutWorkSchema.extend({
  all: z.boolean().optional().describe('Every spawn in this repository'),
  dryRun: z.boolean().optional().describe('Only say what would be removed'),
});
export type CleanInput = z.infer<typeof cleanInputSchema>;
const place = { branch: z.string(), path: z.string() };
export const cleanOutputSchema = z.object({
  removed: z.array(z.object(place)),
  kept: z.array(z.object({ ...place, reason: z.string() })),
});
export type CleanOutput = z.infer<typeof cleanOutputSchema>;
