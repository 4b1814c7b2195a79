import * as z from 'zod';
import { ackSchema } from './status.js';

export const eventKindSchema = z.enum([
  'INBOUND_ACK',
  'INBOUND_NACK',
  'OUTBOUND_SENT',
  'CHAIN_SENT',
  'CHAIN_PAUSED',
  'FORM_SUBMITTED',
  'TRANSACTION_BOUND',
  'FLOW_COMPLETE',
  'FLOW_RESTARTED',
  'EXPECTATION_REARMED',
  'ATTENTION',
  'POSSIBLY_RELATED',
]);

export const flowEventSchema = z.object({
  seq: z.int(),
  at: z.string(),
  kind: eventKindSchema,
  summary: z.string(),
  flow_id: z.string().optional(),
  transaction_id: z.string().optional(),
  action: z.string().optional(),
  ack: ackSchema.optional(),
  nack_code: z.string().optional(),
  payload_id: z.string().optional(),
  overrides: z.array(z.string()).optional(),
});
export type FlowEvent = z.infer<typeof flowEventSchema>;

const eventBlockSchema = z.object({ events: z.array(flowEventSchema), more: z.int(), cursor: z.int() });
export type EventBlock = z.infer<typeof eventBlockSchema>;

export const withEvents = {
  events: eventBlockSchema.optional().describe('What happened in the session; each event is in one result only'),
};

/** For a caller that only watches a run. */
export const lookingOn = {
  peek: z.boolean().optional().describe('Leave new events for a later call'),
  redact: z.boolean().optional().describe('Mask what looks like a secret'),
};

export const attentionSchema = z.object({
  kind: z.string(),
  message: z.string(),
  step_key: z.string().optional(),
  at: z.string(),
});
export type Attention = z.infer<typeof attentionSchema>;
