import * as z from 'zod';

/** The bounds of one spawned tree. */
export const limitsSchema = z.strictObject({
  maxDepth: z.int().min(1).describe('How deep spawned sessions may spawn others'),
  maxChildren: z.int().min(1).describe('How many sessions one may spawn, and tasks one workflow may have'),
  maxRounds: z.int().min(1).describe('How many rounds a workflow may take'),
  maxTurns: z.int().min(1).describe('How many turns one session may take'),
  turnTimeout: z.int().min(1).describe('How many seconds one turn may take'),
  checkTimeout: z.int().min(1).optional().describe('How many seconds one check may take; 600 by default'),
});
export type Limits = z.infer<typeof limitsSchema>;

/** The shell commands that work must pass. */
export const checksSchema = z.array(z.string().trim().min(1, 'must not be blank').max(4096)).max(20);
