import * as z from 'zod';
import { selectionSchema } from '../selection.js';
import { activityStateSchema } from './activity.js';
import { deliveryTimes, messageIdSchema, messageTextSchema, receiptSchema, senderSchema } from './messages.js';
import { aboutSessionSchema, callerSchema, selfOutputSchema, sessionDetailsSchema } from './self.js';
import { usageSchema } from './usage.js';

const text = z.string().nullable();

export const roleChoiceSchema = z.strictObject({
  agent: z.string().nullish(),
  model: selectionSchema.nullish(),
  effort: selectionSchema.nullish(),
});
export type RoleChoice = z.infer<typeof roleChoiceSchema>;

export const proposedTasksSchema = z.strictObject({
  tasks: z
    .array(
      z.strictObject({
        name: z.string().trim().min(1).max(80),
        prompt: messageTextSchema,
        config: roleChoiceSchema.optional(),
        dependsOn: z.array(z.string()).optional().describe('The names of the tasks that must be completed first'),
      }),
    )
    .min(1)
    .max(12),
});

const roleSchema = z.object({ agent: z.string(), model: text, effort: text });
export type RoleConfig = z.infer<typeof roleSchema>;

const configSchema = z.object({
  plan: roleSchema,
  exec: roleSchema,
  review: roleSchema.optional(),
  reviewEnabled: z.boolean(),
  worktreeMode: z.enum(['none', 'shared', 'each']),
  splitTasks: z.literal(true).optional(),
});
export type WorkflowConfig = z.infer<typeof configSchema>;

const taskSchema = z.object({
  name: z.string(),
  prompt: z.string(),
  config: roleSchema,
  dependsOn: z.array(z.string()),
});
export type PlannedTask = z.infer<typeof taskSchema>;

const nextSchema = z.object({
  role: z.enum(['planner', 'executor', 'reviewer', 'owner']),
  sessionId: z.string(),
  action: z.string(),
  command: z.string(),
  /** The other moves that this role could make instead. */
  alternatives: z.array(z.string()),
});
export type Next = z.infer<typeof nextSchema>;

/** `stale` is a pass of an earlier commit. The other fields are those of the latest command that ran. */
export const checkSchema = z.object({
  status: z.enum(['pending', 'running', 'passed', 'failed', 'stale']),
  commit: text,
  command: text,
  exitCode: z.int().nullable(),
  /** The end of it, masked. */
  output: text,
});
export type CheckView = z.infer<typeof checkSchema>;

const runSchema = z.object({
  id: z.string(),
  ownerId: z.string(),
  plannerId: z.string(),
  executorId: text,
  reviewerId: text,
  reviewStatus: z.enum(['not_enabled', 'pending', 'changes_requested', 'passed', 'blocked']),
  config: configSchema,
  state: z.enum([
    'planning',
    'awaiting_confirmation',
    'executing',
    'reviewing',
    'summarizing',
    'blocked',
    'completed',
    'stopped',
  ]),
  round: z.int(),
  summary: z.string(),
  summaryTruncated: z.boolean(),
  createdAt: z.string(),
  updatedAt: z.string(),
  /** Null when it has ended, or waits for its tasks or its check. */
  next: nextSchema.nullable(),
  /** The latest commit of the reported work. Without a worktree it is a snapshot, which is on no branch. */
  commit: text,
  branch: text,
  /** Null where none was asked for. */
  check: checkSchema.nullable(),
  /** The reviewer's pass, which is `stale` once there is a later commit. */
  review: z.object({ status: z.enum(['passed', 'stale']), commit: text }).nullable(),
});
export type RunView = z.infer<typeof runSchema>;

const healthSchema = z.object({
  sessionId: z.string(),
  kind: z.string(),
  cwd: text,
  worktreePath: text,
  running: z.boolean(),
  state: activityStateSchema.nullable(),
  permissionPending: z.boolean(),
  queued: z.int(),
  error: text,
  /** Its agent has reached a usage limit. */
  limited: z.boolean(),
});
export type Health = z.infer<typeof healthSchema>;

export const worktreeSchema = z.object({
  path: z.string(),
  branch: z.string(),
  baseRef: text,
  baseCommit: z.string(),
  merge: z.string(),
  /** What git says of the branch now, and its last commit. Null where git cannot tell. */
  state: z.enum(['unmerged', 'merged', 'empty', 'gone']).nullable(),
  commit: text,
  /** Set by `vflow merge`: the branch that it went into, its own last commit then, and the commit that this made. */
  merged: z.object({ into: z.string(), commit: z.string(), result: z.string() }).nullable(),
  /** Work that is not on the branch, and where it is. */
  warnings: z.array(z.string()),
});
export type WorktreeView = z.infer<typeof worktreeSchema>;

function statusWith<H extends z.ZodType>(member: H) {
  const task = z.object({
    name: z.string(),
    prompt: z.string(),
    dependsOn: z.array(z.string()),
    dropped: z.boolean(),
    run: runSchema,
    executor: member.nullable(),
  });
  return z.object({
    run: runSchema,
    next: nextSchema.nullable(),
    prompt: z.string(),
    planner: member,
    executor: member.nullable(),
    reviewer: member.nullable(),
    parentRunId: text,
    tasks: z.array(task),
    proposal: z
      .object({
        runId: z.string(),
        proposalId: z.string(),
        state: z.enum(['pending', 'confirmed', 'cancelled', 'stopped']),
        tasks: z.array(taskSchema),
        plannerId: z.string(),
        plannerName: z.string(),
        cwd: text,
        task: z.string(),
        run: runSchema,
        executionTasks: z.array(task),
      })
      .nullable(),
    recentDeliveries: z.array(
      z.object({
        messageId: z.string(),
        targetSessionId: z.string(),
        action: z.string(),
        round: z.int(),
        receipt: text,
        ...deliveryTimes,
      }),
    ),
    worktrees: z.array(worktreeSchema),
    /** Work is owed, and no supervisor is there to start it. */
    stalled: z.boolean(),
  });
}

export const statusSchema = statusWith(healthSchema).extend({
  /** Of all members, with those of its tasks and their sub-agents. Null where none was saved. */
  usage: usageSchema.nullable().optional(),
});
export type WorkflowStatus = z.infer<typeof statusSchema>;

export const listWorkflowsInputSchema = aboutSessionSchema.extend({
  ended: z.int().min(0).optional().describe('Of those that have ended, only the latest so many; all by default'),
});
export type ListWorkflowsInput = z.infer<typeof listWorkflowsInputSchema>;
export const workflowListSchema = selfOutputSchema.extend({
  session: sessionDetailsSchema.nullable(),
  workflows: z.array(statusWith(healthSchema.extend(sessionDetailsSchema.partial().shape).extend(healthSchema.shape))),
  /** How many ended workflows `ended` left out. */
  omitted: z.int(),
});
export type WorkflowList = z.infer<typeof workflowListSchema>;

export const aboutWorkflowSchema = callerSchema.extend({
  workflow: z
    .string()
    .optional()
    .describe('An id or a prefix of one; not needed when the caller is in one open workflow'),
});
export type AboutWorkflow = z.infer<typeof aboutWorkflowSchema>;

export const actInputSchema = aboutWorkflowSchema.extend({
  action: z.enum(['dispatch', 'report', 'accept', 'finish', 'block', 'propose', 'confirm', 'cancel', 'stop', 'drop']),
  text: messageTextSchema.optional().describe('The message; for propose, and an edited confirm, the tasks as JSON'),
  round: z.int().min(0).optional().describe('Refuses the move when the workflow is in another round'),
  messageId: messageIdSchema.optional(),
  to: z.string().optional().describe('For a report: the planner or reviewer that it is meant for'),
});
export type ActInput = z.infer<typeof actInputSchema>;

export const actOutputSchema = receiptSchema.partial().extend({
  run: runSchema,
  next: nextSchema.nullable(),
  deliveries: z.array(receiptSchema.extend({ run: runSchema })),
  /** The same move was already recorded, and nothing changed. */
  replayed: z.boolean(),
  proposalId: z.string().optional(),
  state: z.string().optional(),
  interruptErrors: z.array(z.string()).optional(),
  note: z.string().optional(),
  warnings: z.array(z.string()),
});
export type ActOutput = z.infer<typeof actOutputSchema>;

export const readReportInputSchema = aboutWorkflowSchema.extend({
  messageId: messageIdSchema.optional().describe('The latest by default'),
});
export const reportSchema = z.object({
  messageId: z.string(),
  runId: z.string(),
  round: z.int(),
  wire: z.string(),
  origin: senderSchema,
});
export type Report = z.infer<typeof reportSchema>;

export const logSchema = z.object({
  runId: z.string(),
  handoffs: z.array(
    z.object({
      at: z.string(),
      runId: z.string(),
      task: text,
      messageId: z.string(),
      action: z.string(),
      role: z.string(),
      sessionId: z.string(),
      round: z.int(),
      state: z.string(),
      text: z.string(),
      /** Of a proposal or its confirmation. */
      tasks: z.array(taskSchema).optional(),
    }),
  ),
});
export type WorkflowLog = z.infer<typeof logSchema>;

export const waitInputSchema = aboutWorkflowSchema.extend({
  timeout: z.int().min(1).optional().describe('Seconds; no limit by default'),
  throughConfirmation: z.boolean().optional().describe('Keep waiting while a proposal awaits confirmation'),
});
export type WaitInput = z.infer<typeof waitInputSchema>;
export const waitOutputSchema = statusSchema.extend({ timedOut: z.boolean() });

const cursorSchema = z.object({
  handoffs: z.int().min(0),
  /** By session: the message that it had reached, and how much of that was given. */
  sessions: z.record(z.string(), z.object({ turn: z.int(), message: z.int(), calls: z.int(), characters: z.int() })),
});
export const watchInputSchema = aboutWorkflowSchema.extend({
  cursor: cursorSchema.optional().describe('From the last answer: only what has happened since'),
});
export type WatchInput = z.infer<typeof watchInputSchema>;
export const watchOutputSchema = z.object({
  /** The workflow or the plain spawn. */
  id: z.string(),
  isWorkflow: z.boolean(),
  events: z.array(z.object({ who: z.string(), type: z.enum(['handoff', 'said', 'tool']), text: z.string() })),
  cursor: cursorSchema,
  /** Nothing more will happen until someone acts. */
  isIdle: z.boolean(),
});
export type WatchOutput = z.infer<typeof watchOutputSchema>;
