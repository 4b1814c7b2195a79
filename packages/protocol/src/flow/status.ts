import * as z from 'zod';

const object = z.record(z.string(), z.unknown());
const text = z.string().optional();

export const ackSchema = z.enum(['ACK', 'NACK', 'UNPARSEABLE']);
export type Ack = z.infer<typeof ackSchema>;

const inputFieldSchema = z.object({
  name: z.string(),
  required: z.boolean(),
  type: z.unknown().optional(),
  label: text,
  description: z.unknown().optional(),
  default: z.unknown().optional(),
  pattern: z.unknown().optional(),
  enum: z.unknown().optional(),
  reference: text,
});
export type InputField = z.infer<typeof inputFieldSchema>;

const inputsRequiredSchema = z.object({
  fields: z.array(inputFieldSchema),
  note: z.string(),
  schema: object.optional(),
  example: object.optional(),
});
export type InputsRequired = z.infer<typeof inputsRequiredSchema>;

const payloadIds = {
  payload_ids: z.array(z.string()),
  /** Set when there are more than `payload_ids` shows. */
  payload_count: z.int().optional(),
};

const stepStateSchema = z.object({
  key: z.string(),
  action: z.string(),
  owner: z.string(),
  actor: z.enum(['mock', 'np', 'unknown']),
  status: z.enum([
    'COMPLETE',
    'LISTENING',
    'RESPONDING',
    'INPUT-REQUIRED',
    'WAITING-SUBMISSION',
    'PROCESSING',
    'WAITING',
  ]),
  index: z.int(),
  unsolicited: z.boolean(),
  pair: z.string().nullable(),
  ...payloadIds,
  description: text,
  label: text,
  ack: ackSchema.optional(),
  inputs_required: inputsRequiredSchema.optional(),
  awaiting_message_id: text,
  /** Of its latest exchange. */
  message_id: text,
  seq: z.number().optional(),
  /** Its latest send has no answer. */
  send_state: z.enum(['in_flight', 'failed']).optional(),
  repeat: z.object({ done: z.int(), of: z.int() }).optional(),
});
export type StepState = z.infer<typeof stepStateSchema>;

const missedStepSchema = z.object({
  action: z.string(),
  owner: z.string(),
  code: z.enum([
    'OUT_OF_ORDER',
    'NOT_FOUND',
    'BEYOND',
    'REFUSED',
    'UNACKNOWLEDGED',
    'WRONG_DIRECTION',
    'WRONG_MESSAGE_ID',
    'WRONG_FORM',
    'FORM_FAILED',
  ]),
  reason: z.string(),
  expected_at_index: z.int(),
  ...payloadIds,
  seq: z.number().nullable(),
  message_id: z.string().nullable(),
  /** The party that really sent it, where the log says. `owner` can go by the action's name. */
  sender: text,
  /** The step that it failed to complete. */
  step_key: text,
  form_id: text,
});
export type MissedStep = z.infer<typeof missedStepSchema>;

export const outcomeSchema = z.object({
  outcome: z.enum(['SENT', 'DRAFTED', 'READY', 'INPUT_REQUIRED', 'FORM_PENDING', 'WAITING', 'COMPLETE', 'BLOCKED']),
  message: z.string(),
  tool: text.describe('The tool to call next; absent when the run is complete'),
  arguments: object.optional().describe('Its arguments'),
  step_key: text,
  action: text,
  transaction_id: text,
  expected_action: text,
  inputs_required: inputsRequiredSchema.optional(),
  form_role: z.enum(['host', 'fill']).optional(),
  form_url: text,
  reason: text,
  details: object.optional(),
});
export type Outcome = z.infer<typeof outcomeSchema>;

export const projectionSchema = z.object({
  flow_id: z.string(),
  flow_status: z.enum(['NOT_STARTED', 'IN_PROGRESS', 'COMPLETE', 'BLOCKED']),
  passed: z.boolean().describe('Complete, with no finding and no reply owed'),
  mock_role: z.string(),
  parties: z.array(z.string()),
  seq: z.number(),
  sequence: z.array(stepStateSchema),
  extra_steps: z.array(stepStateSchema),
  missed_steps: z.array(missedStepSchema),
  next: outcomeSchema,
  reference_data_keys: z.array(z.string()),
});
export type Projection = z.infer<typeof projectionSchema>;
