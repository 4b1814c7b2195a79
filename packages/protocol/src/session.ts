import * as z from 'zod';

export const sessionSchema = z.object({
  sessionId: z.string(),
  /** The shortest reference that means this session alone. */
  ref: z.string(),
  name: z.string(),
  kind: z.string(),
  archived: z.boolean(),
  /** The agent's files are gone, and this is the copy that Confer kept. */
  kept: z.boolean(),
  cwd: z.string().nullable(),
  parentSessionId: z.string().nullable(),
  relation: z.enum(['fork', 'subagent', 'spawned']).nullable(),
  updatedAt: z.string().nullable(),
});
export type Session = z.infer<typeof sessionSchema>;

export const referenceSchema = z.string().max(4096).describe('A session id, an id prefix of 8 or more, or a name');

export const sessionFilterSchema = z.strictObject({
  agent: z.array(z.string()).optional().describe('Only sessions of these agents'),
  project: z.string().min(1).optional().describe('Only sessions in this directory or below it'),
  here: z.boolean().optional().describe('Only sessions in the current repository and its worktrees'),
  since: z.string().optional().describe('Last active at or after this date, or age such as 3d'),
  until: z.string().optional().describe('Last active at or before this date, or age such as 3d'),
});
export type SessionFilter = z.infer<typeof sessionFilterSchema>;

/** What was skipped or went wrong without stopping the operation. */
export const warningsSchema = z.array(z.string());
