import * as z from 'zod';

const order = { timestamp: z.string().nullish(), seq: z.number().nullish() };

const callSchema = z.object({
  entryType: z.literal('API'),
  action: z.string(),
  messageId: z.string(),
  payloadId: z.string(),
  /** The synchronous answer. */
  response: z.unknown().optional(),
  direction: z.enum(['inbound', 'outbound']).nullish(),
  /** `failed`: the connection opened, and no answer came. */
  sendState: z.enum(['in_flight', 'failed']).nullish(),
  /** Its body is that of an earlier accepted call, byte for byte. */
  duplicate: z.boolean().optional(),
  ...order,
});
export type CallExchange = z.infer<typeof callSchema>;

const formSchema = z.object({
  entryType: z.literal('FORM'),
  formType: z.string(),
  formId: z.string(),
  submissionId: z.string().nullish(),
  error: z.unknown().optional(),
  ...order,
});
export type FormExchange = z.infer<typeof formSchema>;
export type Exchange = CallExchange | FormExchange;

const markerSchema = z.enum(['AVAILABLE', 'WORKING', 'SUSPENDED']);
export const abandonedSchema = z.object({ at: z.string(), attempt: z.int(), reason: z.string().optional() });

/** What was recorded of one attempt at a flow. */
export const flowLogSchema = z.object({
  /** The party that Confer plays. */
  mock_role: z.string().transform((text) => text.trim().toUpperCase()),
  exchanges: z.array(z.discriminatedUnion('entryType', [callSchema, formSchema])).default([]),
  business_data: z.record(z.string(), z.unknown()).nullish(),
  run_marker: markerSchema.nullish(),
  extra_markers: z.record(z.string(), markerSchema).nullish(),
  abandoned: abandonedSchema.nullish(),
});
export type FlowLog = z.infer<typeof flowLogSchema>;
