import * as z from 'zod';
import { stopAtFault } from './checks.js';

/** Where a session is. These are set only when there is a server to tell it from. */
export const whereaboutsSchema = z.object({
  machine: z.string().optional(),
  owner: z.string().nullable().optional(),
  /** Tells machines of one name apart. */
  origin: z.string().optional(),
  /** It is not in the answering machine's own files. */
  remote: z.boolean().optional(),
});

/** The model's last answer was a failure. */
export const stoppedSchema = z.object({
  /** `limit` is a limit on usage or rate. */
  reason: z.enum(['limit', 'error']),
  message: z.string(),
});

/** What only some sessions have. Each is left out where it was not saved. */
export const extraFactsSchema = z.object({
  branch: z.string().max(1000).optional(),
  /** The size of the agent's record. */
  bytes: z.int().optional(),
  stopped: stoppedSchema.extend({ message: z.string().max(1000) }).optional(),
  /** The session that this one carries on, with a briefing from `confer continue`. */
  continuedFromId: z.string().max(300).optional(),
});
export type ExtraFacts = z.infer<typeof extraFactsSchema>;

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
  ...extraFactsSchema.shape,
  ...whereaboutsSchema.shape,
});
export type Session = z.infer<typeof sessionSchema>;

export const referenceSchema = z.string().max(4096).describe('A session id, an id prefix of 8 or more, or a name');

export const originSchema = z.string().regex(/^[\da-f]{16}$/);

export const exceptSchema = z
  .strictObject({ origin: originSchema, ids: z.array(z.string().max(300).check(stopAtFault)).max(50_000) })
  .describe('Pushed sessions to leave out, since the caller has the originals');
export type Except = z.infer<typeof exceptSchema>;

export const pageSchema = z.strictObject({
  offset: z.int().min(0).optional().describe('The nextOffset of the previous page'),
  limit: z.int().min(1).optional(),
});

export const sessionFilterSchema = z.strictObject({
  agent: z.array(z.string()).optional().describe('Only sessions of these agents'),
  project: z.string().min(1).optional().describe('Only sessions in this directory or below it, or in one of this name'),
  here: z.boolean().optional().describe('Only sessions in the current repository and its worktrees'),
  repository: z.string().min(1).max(2000).optional().describe('Only sessions in a clone of this git remote'),
  owner: z.string().trim().min(1).max(64).optional().describe('Only sessions of this user of the server'),
  mine: z.boolean().optional().describe("Only the caller's own sessions, from any machine"),
  except: exceptSchema.optional(),
  since: z.string().optional().describe('Last active at or after this date, or age such as 3d'),
  until: z.string().optional().describe('Last active at or before this date, or age such as 3d'),
  on: z.string().optional().describe('Active on this day, such as yesterday, or within A..B'),
});
export type SessionFilter = z.infer<typeof sessionFilterSchema>;

/** What was skipped or went wrong without stopping the operation. */
export const warningsSchema = z.array(z.string());
