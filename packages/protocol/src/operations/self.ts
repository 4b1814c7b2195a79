import * as z from 'zod';
import { referenceSchema, warningsSchema, whereaboutsSchema } from '../session.js';
import { usageSchema } from './usage.js';

export const callerSchema = z.strictObject({
  as: referenceSchema.optional().describe('The session on whose behalf this is done'),
});
export const aboutSessionSchema = callerSchema.extend({ session: referenceSchema.optional() });
export type AboutSession = z.infer<typeof aboutSessionSchema>;

const text = z.string().nullable();
const selection = z.object({ model: text, effort: text });

/** Every key is always present, and null means "not saved". Times are Unix seconds. */
export const sessionDetailsSchema = z.object({
  id: z.string(),
  sessionId: z.string(),
  ref: z.string(),
  name: z.string(),
  kind: z.string(),
  /** `chat` for a session that Confer drives. */
  engine: z.enum(['tui', 'chat']),
  projectId: text,
  groupId: z.null(),
  parentSessionId: text,
  relation: text,
  /** The session that this one carries on, with a briefing from `confer continue`. */
  continuedFromId: text,
  agentSessionId: text,
  legacyAgentSessionId: z.null(),
  cwd: text,
  worktreePath: text,
  worktreeBaseRef: text,
  shell: z.null(),
  agentPath: text,
  agentPresetId: z.null(),
  hotkey: z.null(),
  mark: z.null(),
  permissionMode: text,
  collaborationMode: z.null(),
  envJson: text,
  initCmd: text,
  agentArgs: text,
  browserUrl: z.null(),
  sortOrder: z.int(),
  createdAt: z.int().nullable(),
  archivedAt: z.int().nullable(),
  archived: z.boolean(),
  collapsed: z.boolean(),
  forkPending: z.boolean(),
  modelSettings: selection.nullable(),
  launchModelSettings: selection,
  codexSettings: z.object({ serviceTier: z.null(), personality: z.null() }),
  claudeSettings: z.object({ chrome: z.null() }),
  autoContinue: z.null(),
  workflowIds: z.array(z.string()),
  redactedFields: z.array(z.string()),
  ...whereaboutsSchema.shape,
});
export type SessionDetails = z.infer<typeof sessionDetailsSchema>;

export const selfOutputSchema = z.object({
  session: sessionDetailsSchema,
  parent: sessionDetailsSchema.nullable(),
  ancestors: z.array(sessionDetailsSchema),
  children: z.array(sessionDetailsSchema),
  continuedFrom: sessionDetailsSchema.nullable().optional(),
  continuedIn: z.array(sessionDetailsSchema).optional(),
  /** Of the session and its sub-agents. Null where none was saved. */
  usage: usageSchema.nullable().optional(),
  warnings: warningsSchema.optional(),
});
export type SelfOutput = z.infer<typeof selfOutputSchema>;
