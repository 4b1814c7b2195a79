import * as z from 'zod';
import { referenceSchema, sessionSchema, warningsSchema } from '../session.js';

export const sessionInputSchema = z.strictObject({ session: referenceSchema });
export const sessionOutputSchema = z.object({ session: sessionSchema });

export const renameInputSchema = sessionInputSchema.extend({
  name: z.string().trim().min(1).max(200).nullable().describe("null goes back to the agent's name"),
});

export const archiveInputSchema = sessionInputSchema.extend({ archived: z.boolean() });

export const forgetInputSchema = z.strictObject({
  session: referenceSchema.optional(),
  project: z.string().min(1).optional(),
  dryRun: z.boolean().optional(),
});
export type ForgetInput = z.infer<typeof forgetInputSchema>;

export const forgetOutputSchema = z.object({
  forgotten: z.array(sessionSchema),
  /** Sessions that stay, and hold a copy of some of the forgotten text. */
  forks: z.array(sessionSchema),
  warnings: warningsSchema,
});
export type ForgetOutput = z.infer<typeof forgetOutputSchema>;

export const restoreOutputSchema = z.object({ restored: z.array(sessionSchema) });

export const resumeOutputSchema = z.object({
  session: sessionSchema,
  /** A line for this platform's shell that changes to the session's directory and runs `argv`. */
  command: z.string(),
  argv: z.array(z.string()),
  warnings: warningsSchema,
});
export type ResumeOutput = z.infer<typeof resumeOutputSchema>;
