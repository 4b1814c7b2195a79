// What a live run knows beyond its projection: what its checks found, what was refused, and why it ended.
import * as z from 'zod';
import { ackSchema } from './status.js';

const text = z.string().optional();

export const findingSchema = z.object({
  code: z.string().describe('Such as SCHEMA_VIOLATION, CONTEXT_MISMATCH or TTL_EXPIRED'),
  json_path: z.string(),
  message: z.string(),
  source: z.enum(['participant', 'definition']).describe('Whose fault it is'),
  step_key: text,
  action: text,
  seq: z.number().optional(),
  payload_id: text,
});
export type FlowFinding = z.infer<typeof findingSchema>;

export const refusalSchema = z.object({
  at: z.string(),
  code: z.string(),
  message: z.string(),
  action: z.string(),
  http_status: z.int(),
  answer: z.unknown().describe('The body that Confer answered with'),
  fails_run: z.boolean().describe('False for a repeat, and for a call that may have been meant for another run'),
  transaction_id: text.describe('As the call gave it'),
  payload_id: text,
  payload: text.describe('The start of its body; payload_id gives more'),
});
export type FlowRefusal = z.infer<typeof refusalSchema>;

export const endingSchema = z.object({
  at: z.string(),
  reason: z.string().describe('Such as timeout, unreachable, nack or refused_callback'),
  message: z.string(),
  step_key: text,
  payload_id: text,
  http_status: z.int().optional(),
  body: z.unknown().optional().describe("The participant's answer, where that ended the run"),
});
export type FlowEnding = z.infer<typeof endingSchema>;

export const exchangeRowSchema = z.object({
  seq: z.number(),
  at: z.string(),
  action: z.string(),
  direction: z.enum(['inbound', 'outbound']),
  step_key: text.describe('Absent where it belongs to no step'),
  message_id: text,
  payload_id: text.describe('Absent for a form'),
  request_payload_id: text.describe('Of the request that this call replies to'),
  ack: ackSchema.optional().describe('Absent until it is answered'),
  http_status: z.int().optional(),
  answer: z.unknown().optional().describe('The synchronous answer'),
  submission_id: text,
});
export type FlowExchangeRow = z.infer<typeof exchangeRowSchema>;
