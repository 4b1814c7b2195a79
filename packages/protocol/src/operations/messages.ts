import * as z from 'zod';
import { callerSchema } from './self.js';

export const messageIdSchema = z.string().regex(/^msg-[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i, 'must be msg-<UUID>');
export const messageTextSchema = z
  .string()
  .refine((value) => value.trim() !== '', 'must not be blank')
  .refine(
    (value) => Buffer.byteLength(value) <= 65_536,
    'may be at most 65,536 bytes; put longer text in a file, and name that',
  );

export const receiptSchema = z.object({
  delivery: z.enum(['sent', 'queued', 'steered', 'recorded', 'retained']),
  messageId: z.string(),
  targetSessionId: z.string(),
});
export type Receipt = z.infer<typeof receiptSchema>;

export const deliveryTimes = {
  queuedAt: z.string(),
  deliveredAt: z.string().nullable(),
  answeredAt: z.string().nullable(),
};

export const senderSchema = z.object({
  sessionId: z.string(),
  name: z.string(),
  agent: z.string(),
  role: z.enum(['session', 'initiator', 'plan', 'exec', 'review', 'system']),
  runId: z.string().optional(),
  round: z.int().optional(),
});
export type Origin = z.infer<typeof senderSchema>;

export const tellInputSchema = callerSchema.extend({
  session: z.string().describe('An id, an id prefix, a whole name, or a role such as executor'),
  text: messageTextSchema,
  steer: z.boolean().optional().describe('Interrupt the running turn'),
  messageId: messageIdSchema.optional(),
});
export type TellInput = z.infer<typeof tellInputSchema>;
export const tellOutputSchema = receiptSchema.extend({ ...deliveryTimes, warnings: z.array(z.string()) });
export type TellOutput = z.infer<typeof tellOutputSchema>;

export const inboxInputSchema = callerSchema.extend({
  all: z.boolean().optional().describe('Also those already read'),
});
export const inboxSchema = z.object({
  sessionId: z.string(),
  messages: z.array(
    z.object({ messageId: z.string(), origin: senderSchema, text: z.string(), wire: z.string(), ...deliveryTimes }),
  ),
  warnings: z.array(z.string()),
});
export type Inbox = z.infer<typeof inboxSchema>;
