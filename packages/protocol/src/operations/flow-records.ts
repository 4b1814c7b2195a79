import * as z from 'zod';
import { formFieldSchema } from '../flow/definition.js';
import { flowEventSchema, lookingOn, withEvents } from '../flow/events.js';
import { outcomeSchema } from '../flow/status.js';
import { inFlowSessionSchema } from './flow-sessions.js';

const id = inFlowSessionSchema.shape.session_id;
const object = z.record(z.string(), z.unknown());
const inTransactionSchema = inFlowSessionSchema.extend({ transaction_id: id });

export const flowEventsInputSchema = inFlowSessionSchema.extend({
  since_seq: z.int().min(0).optional(),
  limit: z.int().min(1).max(200).optional().describe('50 by default'),
  mark_delivered: z.boolean().optional().describe('Keep these events out of later results'),
});
export type FlowEventsInput = z.infer<typeof flowEventsInputSchema>;
export const flowEventsSchema = z.object({
  events: z.array(flowEventSchema),
  more: z.int(),
  delivered_through: z.int(),
});
export type FlowEvents = z.infer<typeof flowEventsSchema>;

export const flowDataInputSchema = inTransactionSchema.extend({
  keys: z.array(z.string()).optional().describe('Only these, also when they are over 4,000 bytes'),
});
export type FlowDataInput = z.infer<typeof flowDataInputSchema>;
export const flowDataSchema = z.object({
  transaction_id: z.string(),
  data: object,
  omitted: z.array(z.object({ key: z.string(), size_bytes: z.int() })),
  ...withEvents,
});
export type FlowData = z.infer<typeof flowDataSchema>;

export const flowPayloadInputSchema = inFlowSessionSchema.extend({
  payload_id: id,
  jsonpath: z.string().max(1000).optional().describe('Return only the matches of this path'),
  ...lookingOn,
  max_bytes: z.int().min(1).max(200_000).optional().describe('20,000 by default'),
});
export type FlowPayloadInput = z.infer<typeof flowPayloadInputSchema>;
export const flowPayloadSchema = z.object({
  payload_id: z.string(),
  action: z.string(),
  direction: z.enum(['inbound', 'outbound']),
  message_id: z.string(),
  timestamp: z.string(),
  size_bytes: z.int(),
  truncated: z.boolean().describe('payload is a prefix of the text; narrow it with jsonpath, or raise max_bytes'),
  payload: z.unknown(),
  jsonpath_matches: z.int().optional(),
  ack: z.unknown().optional(),
  ...withEvents,
});
export type FlowPayload = z.infer<typeof flowPayloadSchema>;

export const wholeFlowPayloadInputSchema = z.strictObject({ payload_id: id });
export const wholeFlowPayloadSchema = flowPayloadSchema
  .pick({ payload_id: true, action: true, direction: true, message_id: true, timestamp: true, ack: true })
  .extend({ transaction_id: z.string().nullable(), body: z.unknown(), http_status: z.int().optional() });
export type WholeFlowPayload = z.infer<typeof wholeFlowPayloadSchema>;

const layerSchema = z.enum(['L0', 'L1', 'context', 'L2']);
export const verdictSchema = z.object({
  status: z.enum(['valid', 'invalid', 'unavailable']),
  findings: z.array(z.object({ layer: layerSchema, code: z.string(), json_path: z.string(), message: z.string() })),
  /** Findings beyond those listed. */
  more_findings: z.int().optional(),
  checked: z.array(layerSchema),
  unchecked: z.array(z.object({ layer: layerSchema, reason: z.string() })),
});
export type Verdict = z.infer<typeof verdictSchema>;

export const validatePayloadInputSchema = inFlowSessionSchema.extend({
  payload: object,
  action: id.optional().describe("The payload's own by default"),
  flow_id: id.optional().describe("Only this flow's schemas"),
});
export type ValidatePayloadInput = z.infer<typeof validatePayloadInputSchema>;
export const validatePayloadOutputSchema = verdictSchema.extend({ action: z.string(), ...withEvents });
export type ValidatePayloadOutput = z.infer<typeof validatePayloadOutputSchema>;

export const fetchFormInputSchema = inFlowSessionSchema.extend({
  transaction_id: id.optional(),
  flow_id: id.optional().describe('In place of transaction_id'),
  step_key: id.optional().describe('The first unfinished form by default'),
});
export type FetchFormInput = z.infer<typeof fetchFormInputSchema>;
export const fetchedFormSchema = z.object({
  step_key: z.string(),
  mode: z.enum(['llm_auto', 'manual']),
  role: z.enum(['host', 'fill']),
  form_url: z.string().optional(),
  action_url: z.string().optional(),
  method: z.string().optional(),
  fields: z.array(formFieldSchema),
  warnings: z.array(z.string()),
  instructions: z.string(),
  next: outcomeSchema,
  ...withEvents,
});
export type FetchedForm = z.infer<typeof fetchedFormSchema>;

export const submitFormInputSchema = fetchFormInputSchema.extend({
  fields: object.optional().describe('Values by field name; hidden fields are sent for you'),
  submission_id: id.optional().describe('The id that a person got by filling the form in'),
});
export type SubmitFormInput = z.infer<typeof submitFormInputSchema>;
export const submittedFormSchema = z.object({
  step_key: z.string(),
  submission_id: z.string(),
  raw_response: z.unknown().optional(),
  outcome: outcomeSchema,
  ...withEvents,
});
export type SubmittedForm = z.infer<typeof submittedFormSchema>;
