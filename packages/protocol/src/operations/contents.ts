import * as z from 'zod';
import { pageSchema } from '../session.js';
import { readInputSchema, readOutputSchema } from './read.js';

export const contentsInputSchema = readInputSchema
  .pick({ session: true, last: true, start: true, end: true, mask: true })
  .extend(pageSchema.shape);
export type ContentsInput = z.infer<typeof contentsInputSchema>;

const contentsSchema = readOutputSchema.omit({ messages: true }).extend({ nextOffset: z.int().nullable() });

export const promptListSchema = contentsSchema.extend({
  prompts: z.array(
    z.object({
      index: z.int(),
      timestamp: z.string().nullable(),
      /** Its start. */
      text: z.string(),
      /** By the turn that answers it. */
      changedFiles: z.array(z.string()),
    }),
  ),
});
export type PromptList = z.infer<typeof promptListSchema>;

export const callListSchema = contentsSchema.extend({
  calls: z.array(
    z.object({
      /** Of its message. */
      index: z.int(),
      /** Its place among that message's calls, from 0. */
      ordinal: z.int(),
      name: z.string(),
      /** The command, file or pattern that the call is about. */
      subject: z.string(),
      /** `unknown` where no result was saved. */
      outcome: z.enum(['ok', 'failed', 'unknown']),
      /** The end of what a failed call printed. */
      failure: z.string().optional(),
      changedFiles: z.array(z.string()),
    }),
  ),
});
export type CallList = z.infer<typeof callListSchema>;
