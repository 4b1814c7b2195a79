import * as z from 'zod';
import { buildSchema } from '../flow/definition.js';
import { endingSchema } from '../flow/report.js';
import { projectionSchema } from '../flow/status.js';
import { warningsSchema } from '../session.js';
import { flowStatusSchema } from './flow-loop.js';
import { createFlowSessionInputSchema, inFlowSessionSchema, listenSchema } from './flow-sessions.js';

const roles = {
  /** The parties that Confer can make all the payloads of. */
  plays: z.array(z.string()),
  /** The further ones that it can play if the flow's scripts may run. */
  plays_with_scripts: z.array(z.string()),
};

export const listFlowsInputSchema = z.strictObject({
  folder: z.string().min(1).optional().describe('In place of the catalog'),
});
export const flowCatalogSchema = z.object({
  flows: z.array(
    z.object({
      flow_id: z.string(),
      description: z.string(),
      build: buildSchema,
      profile: z.string(),
      parties: z.array(z.string()),
      step_count: z.int(),
      tags: z.array(z.string()),
      ...roles,
      file: z.string(),
    }),
  ),
  warnings: warningsSchema,
});
export type FlowCatalog = z.infer<typeof flowCatalogSchema>;

export const checkFlowsInputSchema = z.strictObject({
  targets: z.array(z.string().min(1)).optional().describe('Files, folders or flow ids; the whole catalog by default'),
});
const placedFaultSchema = z.object({
  severity: z.enum(['error', 'warning']),
  file: z.string(),
  line: z.int().nullable(),
  column: z.int().nullable(),
  path: z.string(),
  message: z.string(),
});
export type PlacedFault = z.infer<typeof placedFaultSchema>;
export const checkFlowsOutputSchema = z.object({
  ok: z.boolean(),
  files: z.int(),
  flows: z.array(z.string()),
  faults: z.array(placedFaultSchema),
  /** Of each of `flows`. `lacks` says why Confer cannot play a party. */
  roles: z.array(
    z.object({ flow_id: z.string(), build: buildSchema, file: z.string(), ...roles, lacks: z.array(z.string()) }),
  ),
});
export type CheckedFlows = z.infer<typeof checkFlowsOutputSchema>;

export const replayFlowInputSchema = z.strictObject({
  text: z.string().describe('JSON or YAML with flow, mock_role and exchanges'),
  source: z.string().optional().describe('What messages call it'),
});

export const flowRunsInputSchema = inFlowSessionSchema.partial().extend({
  offset: z
    .int()
    .min(0)
    .optional()
    .describe('Skip the runs of this many of the latest sessions; a page has those of 50'),
});
export const flowRunsSchema = z.object({
  runs: z.array(
    projectionSchema.pick({ flow_id: true, flow_status: true, passed: true, mock_role: true }).extend({
      session_id: z.string(),
      participant: z.string(),
      transaction_id: z.string().nullable(),
      attempt: z.int(),
      findings: z.int(),
      updated_at: z.string(),
      ended: endingSchema.pick({ reason: true, message: true }).optional(),
    }),
  ),
  /** Sessions older than those whose runs are listed. */
  older_sessions: z.int(),
});
export type FlowRuns = z.infer<typeof flowRunsSchema>;

const { subscriber_url: url, subscriber_id: subscriberId, city } = createFlowSessionInputSchema.shape;
export const runFlowInputSchema = z.strictObject({
  flow: z.string().min(1).describe('A flow id, or a file'),
  against: url.optional(),
  demo: z.boolean().optional().describe('Play the other side too, with the sample inputs'),
  role: z.string().optional().describe('The party that Confer plays; the one that opens the flow by default'),
  inputs: z.string().optional().describe('A JSON object, or a JSON or YAML file: values by name or by step key'),
  extras: z.array(z.string()).optional().describe('Side-channel steps to send after the sequence'),
  listen: listenSchema.optional(),
  public_url: url.optional(),
  timeout: z.int().min(1).max(86_400).optional().describe('Seconds for the whole run; 60 by default'),
  scripts: z.boolean().optional().describe("Run a published flow's scripts, in a sandbox"),
  bap_id: subscriberId.describe('The subscriber id of the party that asks'),
  bpp_id: subscriberId.describe('The subscriber id of the party that replies'),
  city,
  payloads: z.string().min(1).optional().describe("A folder to write the run's payloads to"),
});
export type RunFlowInput = z.infer<typeof runFlowInputSchema>;

export const flowResultSchema = flowStatusSchema.omit({ events: true, omitted: true, exchanges: true }).extend({
  session_id: z.string(),
  timed_out: z.boolean(),
  /** Why the run stopped short, where it did. */
  stopped: z.string().nullable(),
  elapsed_ms: z.int(),
  /** Where its payloads were written, if that was asked for. */
  payloads_folder: z.string().optional(),
});
export type FlowResult = z.infer<typeof flowResultSchema>;

export const runFlowSuiteInputSchema = runFlowInputSchema.omit({ flow: true, extras: true }).extend({
  folder: z.string().min(1),
  tags: z.array(z.string()).optional().describe('Only the flows that have all of these'),
  flows: z.array(z.string()).optional().describe('Only the flows with these ids'),
  usecase: z.string().optional().describe('Only the flows of this use case'),
  role: z.string().optional().describe('The party that Confer plays in every flow; the one that asks by default'),
});
export type RunFlowSuiteInput = z.infer<typeof runFlowSuiteInputSchema>;

const suiteFlowSchema = z.object({
  flow_id: z.string(),
  passed: z.boolean(),
  outcome: z.enum(['passed', 'failed', 'skipped', 'error']).describe('A skipped flow and one in error were not run'),
  reason: z.string().nullable().describe('Why it did not pass'),
  build: buildSchema.nullable(),
  tags: z.array(z.string()),
  file: z.string(),
  run: flowResultSchema.optional(),
});
export type SuiteFlow = z.infer<typeof suiteFlowSchema>;
export const flowSuiteResultSchema = z.object({
  passed: z.boolean().describe('Every chosen flow was run, and passed'),
  flows: z.array(suiteFlowSchema),
  totals: z.object({ passed: z.int(), failed: z.int(), skipped: z.int(), error: z.int() }),
  elapsed_ms: z.int(),
});
export type FlowSuiteResult = z.infer<typeof flowSuiteResultSchema>;

/** As compilers write it, so that editors can jump there. */
export function describeFault({ severity, file, line, column, path, message }: PlacedFault): string {
  return `${file}${line ? `:${line}:${column}` : ''}: ${severity}: ${path ? `${path}: ` : ''}${message}`;
}
