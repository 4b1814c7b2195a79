import * as z from 'zod';

export const changesInputSchema = z.strictObject({
  after: z
    .string()
    .regex(/^\d{1,15}(\.\d{1,15}){3,19}$/, 'must be the cursor of an earlier result')
    .optional(),
  timeout: z.int().min(0).max(60).optional().describe('Seconds to wait for a change; 0 by default'),
});
export type ChangesInput = z.infer<typeof changesInputSchema>;
export const changesSchema = z.object({
  changes: z.array(z.object({ type: z.enum(['session', 'workflow', 'flow']), id: z.string() })),
  cursor: z.string(),
  /** Something has changed that has no id to give, so whatever was read before should be read again. */
  refresh: z.boolean().optional(),
});
export type Changes = z.infer<typeof changesSchema>;
