import * as z from 'zod';
import { stopAtFault } from '../checks.js';
import { attentionSchema, eventKindSchema, lookingOn, withEvents } from '../flow/events.js';
import { abandonedSchema } from '../flow/log.js';
import { endingSchema, exchangeRowSchema, findingSchema, refusalSchema } from '../flow/report.js';
import { ackSchema, outcomeSchema, projectionSchema } from '../flow/status.js';
import { verdictSchema } from './flow-records.js';
import { aboutFlowSchema, inFlowSessionSchema } from './flow-sessions.js';

const id = inFlowSessionSchema.shape.session_id;
const object = z.record(z.string(), z.unknown());

const aboutRunSchema = inFlowSessionSchema.extend({
  flow_id: id.optional().describe("The run's current attempt"),
  transaction_id: id.optional().describe('One attempt, also an abandoned one; it outranks flow_id'),
});
export type AboutRun = z.infer<typeof aboutRunSchema>;

export const flowStatusInputSchema = aboutRunSchema.extend({
  offset: z.int().min(0).optional().describe('The first row to show of each list'),
  limit: z.int().min(1).max(1000).optional().describe('The most rows to show of each list; 60 by default'),
  exchanges: z.boolean().optional().describe('Also list every call and form in order, each with its answer'),
  ...lookingOn,
});
export type FlowStatusInput = z.infer<typeof flowStatusInputSchema>;

const earlierAttemptSchema = z.object({
  attempt: z.int(),
  transaction_id: z.string().nullable(),
  abandoned: abandonedSchema,
  steps_done: z.int(),
  findings: z.int(),
});

export const flowStatusSchema = projectionSchema.extend({
  transaction_id: z.string().nullable(),
  attempt: z.int(),
  abandoned: abandonedSchema.optional(),
  attention: attentionSchema.optional(),
  ended: endingSchema.optional().describe('Why the run stopped short'),
  findings: z.array(findingSchema).describe('What the checks found; each fails the run'),
  warnings: z.array(findingSchema).describe('What the checks found that does not fail it'),
  refusals: z.array(refusalSchema).describe('The calls that Confer refused'),
  earlier_attempts: z.array(earlierAttemptSchema).describe('The latest 20; read one by its transaction_id'),
  exchanges: z.array(exchangeRowSchema).optional(),
  omitted: z
    .object({
      sequence: z.int(),
      extra_steps: z.int(),
      missed_steps: z.int(),
      findings: z.int(),
      warnings: z.int(),
      refusals: z.int(),
      exchanges: z.int(),
      next_offset: z.int(),
    })
    .optional()
    .describe('Rows after those shown; call again with offset set to next_offset'),
  ...withEvents,
});
export type FlowStatus = z.infer<typeof flowStatusSchema>;

export const startFlowInputSchema = aboutFlowSchema.extend({
  transaction_id: id.optional(),
  auto_advance: z.boolean().optional(),
});
export type StartFlowInput = z.infer<typeof startFlowInputSchema>;

export const startedFlowSchema = z.object({
  session_id: z.string(),
  transaction_id: z.string().nullable(),
  flow_id: z.string(),
  mock_role: z.string(),
  callback_url: z.string(),
  auto_advance: z.boolean(),
  attempt: z.int(),
  outcome: outcomeSchema,
  seq: z.number().optional(),
  ...withEvents,
});
export type StartedFlow = z.infer<typeof startedFlowSchema>;

export const restartFlowInputSchema = aboutFlowSchema.extend({ reason: z.string().max(500).optional() });
export const restartedFlowSchema = startedFlowSchema.extend({ abandoned_transaction_id: z.string().nullable() });

export const proceedInputSchema = aboutRunSchema.extend({
  inputs: object.optional().describe('One flat object, with the fields of inputs_required'),
  trigger_extra: id.optional().describe('The key of a side-channel step to send'),
  step_key: id.optional().describe('Act only if this step is the one that is due'),
  message_id: id.optional().describe('Act only if a reply or a resend is owed under this id'),
  payload_overrides: object.optional().describe('Values by JSONPath, such as {"$.message.note": "x"}'),
  dry_run: z.boolean().optional().describe('Build and check the payload, and send nothing'),
});
export type ProceedInput = z.infer<typeof proceedInputSchema>;

export const proceedOutputSchema = outcomeSchema.extend({
  payload_id: z.string().optional(),
  ack: ackSchema.optional(),
  http_status: z.int().optional(),
  ack_body: z.unknown().optional(),
  overrides: z.array(z.string()).optional(),
  override_problems: z.array(z.object({ path: z.string(), reason: z.string() })).optional(),
  input_problems: z
    .array(
      z.object({
        code: z.enum(['nested_under_declaration', 'schema']),
        field: z.string().optional(),
        message: z.string(),
      }),
    )
    .optional(),
  validation: verdictSchema.optional(),
  seq: z.number().optional(),
  ...withEvents,
});
export type ProceedOutput = z.infer<typeof proceedOutputSchema>;

export const awaitFlowInputSchema = aboutRunSchema.extend({
  after_seq: z.int().min(0).optional().describe("The run's seq from an earlier result; never an event's"),
  timeout_ms: z.int().min(0).optional().describe('55,000 by default, and at most 300,000'),
  kinds: z.array(eventKindSchema).optional().describe('With no run named: the events that end the wait'),
  flow_ids: z
    .array(id.check(stopAtFault))
    .optional()
    .describe('With no run named: the flows whose events end the wait'),
});
export type AwaitFlowInput = z.infer<typeof awaitFlowInputSchema>;

export const awaitFlowOutputSchema = z.object({
  timed_out: z.boolean(),
  scope: z.enum(['run', 'session']),
  transaction_id: z.string().nullable(),
  seq: z.number(),
  event: z
    .object({
      seq: z.number(),
      kind: z.enum(['INBOUND', 'OUTBOUND', 'FORM_SUBMITTED', 'CHAIN_SENT']),
      action: z.string().optional(),
      payload_id: z.string().optional(),
      detail: z.string().optional(),
    })
    .optional(),
  next: outcomeSchema.optional(),
  waited: z.boolean().optional(),
  after_seq_adjusted: z.number().optional(),
  runs: z
    .array(
      outcomeSchema
        .pick({ outcome: true, message: true })
        .extend({ flow_id: z.string(), transaction_id: z.string().nullable(), attempt: z.int() }),
    )
    .optional(),
  ...withEvents,
});
export type AwaitFlowOutput = z.infer<typeof awaitFlowOutputSchema>;
