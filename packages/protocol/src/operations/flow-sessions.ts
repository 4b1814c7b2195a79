import * as z from 'zod';
import { buildSchema } from '../flow/definition.js';
import { lookingOn, withEvents } from '../flow/events.js';
import { warningsSchema } from '../session.js';

const id = z.string().trim().min(1).max(200);
const httpUrl = z
  .url({ protocol: /^https?$/, error: 'must be an http or https URL, such as http://127.0.0.1:4000' })
  .max(2000)
  .refine((url) => !/^[^/]*\/\/[^/]*@|[?#]/.test(url), 'must have no credentials, query or fragment');
export const listenSchema = z
  .string()
  .regex(/^((\[[\da-f:]+\]|[\w.-]*):)?\d{1,5}$/i, 'must be a port, or host:port')
  .refine((address) => Number(/\d+$/.exec(address)?.[0] ?? 0) < 65_536, 'must have a port up to 65535');

export const inFlowSessionSchema = z.strictObject({ session_id: id });
export type InFlowSession = z.infer<typeof inFlowSessionSchema>;

export const getFlowSessionInputSchema = inFlowSessionSchema.extend({ peek: lookingOn.peek });

export const createFlowSessionInputSchema = z.strictObject({
  subscriber_url: httpUrl.describe("The participant's base URL; each action is posted to <url>/<action>"),
  np_type: id.describe('The party that the participant is, such as BAP or BPP; Confer plays the other'),
  domain: id,
  version: id,
  usecase: id,
  subscriber_id: id.optional().describe("The participant's id; by default the first that it gives"),
  mock_subscriber_id: id.optional().describe('The id that Confer goes by'),
  city: id.optional().describe("The city code in a published flow's context, such as std:080"),
  interaction_mode: z.enum(['llm_auto', 'manual']).optional().describe('manual: a person fills in forms'),
  auto_advance: z.boolean().optional().describe('Send each step that needs nothing; on unless the mode is manual'),
  receiver_public_url: httpUrl.optional().describe('Where the participant reaches the receiver, as through a tunnel'),
});
export type CreateFlowSessionInput = z.infer<typeof createFlowSessionInputSchema>;

const flowSessionSchema = z.object({
  session_id: z.string(),
  created_at: z.string(),
  expires_at: z.string(),
  np: z.object({ subscriber_url: z.string(), subscriber_id: z.string().optional(), type: z.string() }),
  mock_role: z.string(),
  mock_subscriber_id: z.string().optional(),
  city: z.string().optional(),
  build: buildSchema,
  interaction_mode: z.enum(['llm_auto', 'manual']),
  auto_advance: z.boolean(),
  callback_url: z.string(),
});
export type FlowSession = z.infer<typeof flowSessionSchema>;

const flowSummarySchema = z.object({
  flow_id: z.string(),
  description: z.string(),
  tags: z.array(z.string()),
  step_count: z.int(),
  actions: z.array(z.string()),
  mock_steps: z.int(),
  np_steps: z.int(),
  form_steps: z.int(),
  has_extra_sequence: z.boolean(),
  runnable: z.boolean().describe('Confer can make every payload that it would send'),
});
export type FlowSummary = z.infer<typeof flowSummarySchema>;

const flowList = { flows: z.array(flowSummarySchema), total: z.int(), warnings: warningsSchema };

export const createFlowSessionOutputSchema = z.object({ session: flowSessionSchema, ...flowList });
export type CreatedFlowSession = z.infer<typeof createFlowSessionOutputSchema>;
export const flowSessionOutputSchema = z.object({ session: flowSessionSchema, ...withEvents });
export type FlowSessionOutput = z.infer<typeof flowSessionOutputSchema>;

export const listBuildsInputSchema = z.strictObject({ domain: id.optional() });
export const buildListSchema = z.object({
  builds: z.array(
    z.object({
      domain: z.string(),
      versions: z.array(z.object({ version: z.string(), usecases: z.array(z.string()), parties: z.array(z.string()) })),
    }),
  ),
  total: z.int(),
  warnings: warningsSchema,
});
export type BuildList = z.infer<typeof buildListSchema>;

export const sessionFlowsSchema = z.object({
  session_id: z.string(),
  build: buildSchema,
  mock_role: z.string(),
  ...flowList,
});
export type SessionFlows = z.infer<typeof sessionFlowsSchema>;

export const aboutFlowSchema = inFlowSessionSchema.extend({ flow_id: id });
export type AboutFlow = z.infer<typeof aboutFlowSchema>;

const describedSteps = z.array(
  z.object({
    key: z.string(),
    type: z.string(),
    owner: z.string(),
    actor: z.enum(['mock', 'np']),
    pair: z.string().nullable(),
    unsolicited: z.boolean(),
    description: z.string().optional(),
    label: z.string().optional(),
    expect: z.boolean().optional(),
    repeat: z.int().optional(),
    inputs: z.array(z.record(z.string(), z.unknown())).optional(),
  }),
);
export const flowDescriptionSchema = z.object({
  flow_id: z.string(),
  description: z.string(),
  tags: z.array(z.string()),
  mock_role: z.string(),
  step_count: z.int(),
  sequence: describedSteps,
  extra_sequence: describedSteps,
});
export type FlowDescription = z.infer<typeof flowDescriptionSchema>;

const configStepSchema = z.object({
  action_id: z.string(),
  api: z.string(),
  owner: z.string(),
  actor: z.enum(['mock', 'np']),
  response_for: z.string().nullable(),
  unsolicited: z.boolean(),
  has: z.object({
    generate: z.boolean(),
    validate: z.boolean(),
    requirements: z.boolean(),
    default_payload: z.boolean(),
    save_data: z.boolean(),
    form_html: z.boolean(),
  }),
  input_names: z.array(z.string()),
  examples_count: z.int(),
});
const optionalText = z.string().optional();
export const flowConfigSchema = z.object({
  flow_id: z.string(),
  meta: z.object({
    domain: optionalText,
    version: optionalText,
    use_case_id: optionalText,
    flow_name: optionalText,
    config_version: optionalText,
  }),
  step_count: z.int(),
  steps: z.array(configStepSchema),
  helper_lib_bytes: z.int(),
  validation_lib_bytes: z.int(),
  total_bytes: z.int(),
  cache_key: z.string(),
  needs_scripts: z.boolean().describe('A payload that Confer would send comes from a script'),
  runs_scripts: z.boolean().describe('The setting flows.scriptFolders lets its scripts run'),
});
export type FlowConfig = z.infer<typeof flowConfigSchema>;

export const startReceiverInputSchema = inFlowSessionSchema.partial();
export const receiverSchema = z.object({
  running: z.boolean(),
  mode: z.enum(['mounted', 'standalone']),
  base_url: z.string(),
  callback_url: z.string().optional(),
  port: z.int().optional(),
  reachability_note: z.string(),
});
export type ReceiverState = z.infer<typeof receiverSchema>;
export const stopReceiverOutputSchema = z.object({ stopped: z.boolean(), reason: z.string() });
