import * as z from 'zod';
import { buildSchema } from '../flow/definition.js';
import { endingSchema } from '../flow/report.js';
import { projectionSchema } from '../flow/status.js';
import { warningsSchema } from '../session.js';
import { flowStatusSchema } from './flow-loop.js';
import { createFlowSessionInputSchema, inFlowSessionSchema, listenSchema } from './flow-sessions.js';

export const flowCatalogSchema = z.object({
  flows: z.array(
    z.object({
      flow_id: z.string(),
      description: z.string(),
      build: buildSchema,
      profile: z.string(),
      parties: z.array(z.string()),
      step_count: z.int(),
      /** The parties that Confer has all the templates to play. */
      plays: z.array(z.string()),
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

const { subscriber_url: url } = createFlowSessionInputSchema.shape;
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
});
export type RunFlowInput = z.infer<typeof runFlowInputSchema>;

export const flowResultSchema = flowStatusSchema.omit({ events: true, omitted: true, exchanges: true }).extend({
  session_id: z.string(),
  timed_out: z.boolean(),
  /** Why the run stopped short, where it did. */
  stopped: z.string().nullable(),
  elapsed_ms: z.int(),
});
export type FlowResult = z.infer<typeof flowResultSchema>;

/** As compilers write it, so that editors can jump there. */
export function describeFault({ severity, file, line, column, path, message }: PlacedFault): string {
  return `${file}${line ? `:${line}:${column}` : ''}: ${severity}: ${path ? `${path}: ` : ''}${message}`;
}
