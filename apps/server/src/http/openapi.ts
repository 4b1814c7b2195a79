import { type OperationName, operations } from '@confer/core';
import type { JsonObject } from '@confer/host';
import { tools } from '../mcp/tools.js';
import { namedSchemas, referenceTo, schemaName } from './openapi-schemas.js';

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

const json = (name: string): JsonObject => ({ 'application/json': { schema: referenceTo(name) } });
const failed = { $ref: '#/components/responses/Error' };

/** All but `servers`, which depends on the name that the caller reached the server under. */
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
      responses: { Error: { description: 'A failure', content: json('Failure') } },
      schemas: namedSchemas(remoteOperations),
    },
  };
}

function describe(name: OperationName): JsonObject {
  const tool = Object.values(tools)
    .flatMap((set) => Object.values(set))
    .find(({ operation }) => operation === name);
  return {
    operationId: name,
    summary: SUMMARIES[name] ?? tool?.description.split(/[.:](?: |$)/)[0],
    'x-access': operations[name].needs,
    requestBody: { required: true, content: json(schemaName(name, 'Input')) },
    responses: { 200: { description: 'The result', content: json(schemaName(name, 'Output')) }, default: failed },
  };
}
