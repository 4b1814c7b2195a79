import { LOCAL_FIELDS, type OperationName, operations } from '@confer/core';
import { schemas } from '@confer/core/schemas';
import type { JsonObject } from '@confer/host';
import { errorCodes, jsonSchemaOf } from '@confer/protocol';
import type * as z from 'zod';
import { tools } from '../mcp/tools.js';

export const remoteOperations = (Object.keys(operations) as OperationName[]).filter(
  (name) => operations[name].scope === 'remote',
);

/** Of the operations that are no MCP tool. */
const SUMMARIES: Partial<Record<OperationName, string>> = {
  resolveSession: 'List the sessions that a reference could mean',
  sessionFamily: 'List the sessions in the tree of one',
  pushManifest: "List what the server has of the caller's sessions from one machine",
  receivePush: "Add to the caller's pushed sessions",
  withdrawSessions: "Take back the caller's pushed sessions",
  deleteSession: "Delete a pushed session for good: one's own or, for the operator, any",
  browseWorkflows: "List the serving machine's workflows",
  workflowTimeline: "Give a workflow's status and handoffs",
  listFlowRuns: 'List the runs of the latest flow sessions',
  watchChanges: 'Wait for changes after a cursor',
  viewer: 'Say who the token belongs to',
};

const json = (schema: unknown): JsonObject => ({ 'application/json': { schema } });
const failed = { $ref: '#/components/responses/Error' };
const errorSchema = {
  type: 'object',
  required: ['error'],
  properties: {
    error: {
      type: 'object',
      required: ['code', 'message'],
      properties: {
        code: { enum: errorCodes },
        message: { type: 'string' },
        hint: { type: 'string' },
        candidates: { type: 'array', items: { type: 'object' } },
      },
    },
  },
};

export function openApiDocument(version: string): JsonObject {
  const events = {
    operationId: 'events',
    summary: 'Stream changes as server-sent events: session, workflow or flow, each with {"id": ...}',
    parameters: [
      { name: 'Last-Event-ID', in: 'header', description: 'Go on after this event', schema: { type: 'string' } },
    ],
    responses: { 200: { description: 'The stream', content: { 'text/event-stream': {} } }, default: failed },
  };
  return {
    openapi: '3.1.0',
    info: { title: 'Confer', version },
    security: [{ token: [] }],
    paths: {
      ...Object.fromEntries(remoteOperations.map((name) => [`/v1/${name}`, { post: describe(name) }])),
      '/v1/events': { get: events },
    },
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      responses: { Error: { description: 'A failure', content: json(errorSchema) } },
    },
  };
}

function describe(name: OperationName): JsonObject {
  const { input, output } = schemas[name] as { input: z.ZodType; output: z.ZodType };
  const takes = jsonSchemaOf(input);
  for (const field of LOCAL_FIELDS) delete (takes.properties as JsonObject)[field];
  const tool = Object.values(tools)
    .flatMap((set) => Object.values(set))
    .find(({ operation }) => operation === name);
  return {
    operationId: name,
    summary: SUMMARIES[name] ?? tool?.description.split(/[.:](?: |$)/)[0],
    'x-access': operations[name].needs,
    requestBody: { content: json(takes) },
    responses: { 200: { description: 'The result', content: json(jsonSchemaOf(output)) }, default: failed },
  };
}
