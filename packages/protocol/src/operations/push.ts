import * as z from 'zod';
import { settingsSchema } from '../adapter-data.js';
import { stopAtFault } from '../checks.js';
import { messageSchema } from '../message.js';
import { savedUsageSchema } from '../saved-usage.js';
import { extraFactsSchema, originSchema, sessionSchema, warningsSchema } from '../session.js';

const line = (length: number) =>
  z
    .string()
    .max(length)
    .regex(/^[^\0-\x1f]*$/, 'must have no control characters');
const kindSchema = z.string().regex(/^[a-z][\w-]{0,63}$/);
const idSchema = line(300).min(1);
const mark = z.string().regex(/^[\w-]{0,64}$/);

export const machineSchema = z.string().regex(/^[\w.-]{1,64}$/, 'may hold only letters, digits and -_.');
export const MAX_PUSHED_MESSAGE_CHARACTERS = 2_000_000;

export const manifestInputSchema = z.strictObject({
  origin: originSchema,
  after: z.int().min(0).optional().describe('The next of the previous page'),
});
export const manifestSchema = z.object({
  sessions: z.array(
    z.object({
      kind: z.string(),
      id: z.string(),
      nativeId: z.string().optional(),
      cwd: z.string().optional(),
      total: z.int(),
      revision: z.string(),
      digest: z.string(),
      priorDigest: z.string(),
      removed: z.enum(['withdrawn', 'deleted']).optional(),
    }),
  ),
  next: z.int().nullable(),
});
export type Manifest = z.infer<typeof manifestSchema>;

// Loose, so that an older server takes what it knows of a newer client's push.
const pushedChangeSchema = z.object({
  kind: kindSchema,
  id: idSchema,
  nativeId: idSchema.optional(),
  name: z.string().max(1000),
  isTitled: z.boolean(),
  archived: z.boolean(),
  cwd: z.string().max(4096).optional(),
  repository: line(2000).optional(),
  parent: z.object({ id: idSchema.optional(), relation: z.enum(['fork', 'subagent', 'spawned']) }).optional(),
  createdAt: z.iso.datetime().optional(),
  updatedAt: z.iso.datetime().optional(),
  ...extraFactsSchema.shape,
  settings: settingsSchema.optional(),
  usage: savedUsageSchema.optional().describe('Model calls, which are added to those that the server has'),
  base: mark.nullable().describe('The digest that the server must have now; null for a new session'),
  from: z.int().min(0).max(16_000_000).describe('The messages take the place of all from this index on'),
  messages: z
    .array(
      messageSchema
        .pick({ role: true, tools: true })
        .extend({
          text: z.string().max(MAX_PUSHED_MESSAGE_CHARACTERS),
          timestamp: line(40).nullable(),
          paths: z.array(z.string()),
          changedPaths: z.array(z.string()).optional(),
          flagged: z.boolean().optional(),
        })
        .check(stopAtFault),
    )
    .max(20_000),
  revision: mark,
  digest: mark.min(1),
  priorDigest: mark,
});
export type SessionChange = z.infer<typeof pushedChangeSchema>;

export const receivePushInputSchema = z.strictObject({
  origin: originSchema,
  machine: machineSchema,
  changes: z.array(pushedChangeSchema.check(stopAtFault)).max(500),
});
export type ReceivePushInput = z.infer<typeof receivePushInputSchema>;
export const receivedPushSchema = z.object({
  stored: z.array(z.boolean()).describe('false: its base was not what the server has'),
});

export const withdrawInputSchema = z.strictObject({
  origin: originSchema,
  sessions: z.array(z.strictObject({ kind: kindSchema, id: idSchema }).check(stopAtFault)).max(500),
});
export type WithdrawInput = z.infer<typeof withdrawInputSchema>;
export const removedSchema = z.object({ removed: z.array(sessionSchema) });

export const pushInputSchema = z.strictObject({
  projects: z.array(z.string().min(1)).optional().describe('Share these directories from now on, and push only them'),
  unshare: z.array(z.string().min(1)).optional().describe('Stop sharing these, and take their sessions back'),
  dryRun: z.boolean().optional(),
  watch: z.boolean().optional().describe('Go on until stopped'),
});
export type PushInput = z.infer<typeof pushInputSchema>;
export const pushOutputSchema = z.object({
  url: z.string(),
  machine: z.string(),
  projects: z.array(z.string()),
  pushed: z.array(sessionSchema.extend({ messages: z.int() })),
  unchanged: z.int(),
  withdrawn: z.int(),
  /** Sessions that could not be read or sent. */
  failed: z.int(),
  warnings: warningsSchema,
});
export type PushOutput = z.infer<typeof pushOutputSchema>;
