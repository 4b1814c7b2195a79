import { type OperationName, operations } from '@confer/core';
import { summaries } from '@confer/core/internal';
import type { JsonObject } from '@confer/host';
import { namedSchemas, referenceTo, schemaName } from './openapi-schemas.js';

export const remoteOperations = (Object.keys(operations) as OperationName[]).filter(
  (name) => operations[name].scope === 'remote',
);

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
  return {
    operationId: name,
    summary: summaries[name],
    'x-access': operations[name].needs,
    requestBody: { required: true, content: json(schemaName(name, 'Input')) },
    responses: { 200: { description: 'The result', content: json(schemaName(name, 'Output')) }, default: failed },
  };
}
