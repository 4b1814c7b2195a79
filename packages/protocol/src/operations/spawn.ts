import * as z from 'zod';
import { checksSchema, limitsSchema } from '../limits.js';
import { referenceSchema } from '../session.js';
import { activityStateSchema } from './activity.js';
import { messageTextSchema } from './messages.js';
import { callerSchema } from './self.js';
import { aboutWorkflowSchema, checkSchema, roleChoiceSchema, worktreeSchema } from './workflow.js';

const rolesSchema = z.partialRecord(z.enum(['plan', 'exec', 'review']), roleChoiceSchema);

const grantFields = {
  allow: z
    .array(
      z
        .string()
        .trim()
        .regex(/^[^\n(),]{1,200}$/, 'must be the start of a command, with no commas or parentheses'),
    )
    .max(50)
    .optional()
    .describe('Starts of further shell commands that members may run'),
  check: checksSchema.optional().describe('Shell commands that the work must pass; the setting spawn.check by default'),
  limits: limitsSchema.partial().optional(),
};

export const spawnInputSchema = callerSchema.extend({
  task: messageTextSchema,
  from: referenceSchema.optional().describe('A session to carry on from: the agent gets its briefing before the task'),
  ...roleChoiceSchema.shape,
  title: z
    .string()
    .trim()
    .regex(/^.{1,80}$/u, 'must be one line of 1 to 80 characters')
    .optional(),
  cwd: z.string().optional(),
  requestId: z.guid().optional().describe('The same id and request give the earlier result'),
  worktreeMode: z.enum(['none', 'shared', 'each']).optional(),
  setup: z.string().optional().describe('A shell command that prepares each new worktree'),
  timeout: z.int().min(1).optional().describe('Seconds to wait for the agent to start; no limit by default'),
  workflow: z
    .strictObject({
      review: z.boolean().optional(),
      splitTasks: z.boolean().optional(),
      roles: rolesSchema.optional().describe('With the agent self for plan, the caller is the planner'),
    })
    .optional(),
  ...grantFields,
});
export type SpawnInput = z.infer<typeof spawnInputSchema>;

export const spawnOutputSchema = z.object({
  requestId: z.string(),
  sessionId: z.string(),
  workflowId: z.string().nullable(),
  kind: z.string(),
  model: z.string().nullable(),
  effort: z.string().nullable(),
  worktreeMode: z.enum(['none', 'shared', 'each']),
  /** What members may do, and what a worktree leaves out. */
  notices: z.array(z.string()),
});
export type SpawnOutput = z.infer<typeof spawnOutputSchema>;

export const resumeWorkflowInputSchema = aboutWorkflowSchema.extend({
  text: messageTextSchema.optional(),
  roles: rolesSchema.optional().describe('Hands these roles to new sessions; exec also stands for a plain spawn'),
  ...grantFields,
});
export type ResumeWorkflowInput = z.infer<typeof resumeWorkflowInputSchema>;
export const resumeWorkflowOutputSchema = z.object({
  id: z.string(),
  workflowId: z.string().nullable(),
  resumed: z.array(z.string()),
  notices: z.array(z.string()),
});
export type ResumeWorkflowOutput = z.infer<typeof resumeWorkflowOutputSchema>;

export const waitForSessionInputSchema = z.strictObject({
  session: referenceSchema,
  timeout: z.int().min(0).optional().describe('Seconds; no limit by default'),
});
export type WaitForSessionInput = z.infer<typeof waitForSessionInputSchema>;
export const sessionResultSchema = z.object({
  sessionId: z.string(),
  state: activityStateSchema.nullable(),
  completed: z.boolean(),
  result: z.string().nullable(),
  error: z.string().nullable(),
  worktrees: z.array(worktreeSchema),
  /** Null where none was asked for. */
  check: checkSchema.nullable(),
});
export type SessionResult = z.infer<typeof sessionResultSchema>;

export const superviseInputSchema = z.strictObject({ tree: z.guid() });
