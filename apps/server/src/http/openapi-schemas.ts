// A client generator makes a type of each named schema. So every input and output has a name, and so have the parts
// that many of them share.
import { LOCAL_FIELDS, type OperationName } from '@confer/core';
import { schemas } from '@confer/core/schemas';
import { isObject, type JsonObject } from '@confer/host';
import { errorCodes, jsonSchemaOf, messageSchema, sessionSchema } from '@confer/protocol';
import * as z from 'zod';

const candidateSchema = sessionSchema.pick({
  sessionId: true,
  ref: true,
  name: true,
  kind: true,
  cwd: true,
  updatedAt: true,
  machine: true,
  owner: true,
});
const errorSchema = z.object({
  code: z.enum(errorCodes),
  message: z.string(),
  hint: z.string().optional(),
  candidates: z.array(candidateSchema).optional(),
});
const { hits, closest } = schemas.searchSessions.output.shape;

const PARTS: Record<string, z.ZodType> = {
  Session: sessionSchema,
  Relative: schemas.sessionFamily.output.shape.sessions.element,
  Message: messageSchema,
  Detail: messageSchema.shape.details.unwrap().element,
  SearchHit: hits.element,
  SearchMatch: hits.element.shape.matches.element,
  ClosestSession: closest.unwrap().element,
  SessionChange: schemas.receivePush.input.shape.changes.element,
  Candidate: candidateSchema,
  ErrorBody: errorSchema,
  Failure: z.object({ error: errorSchema }),
};

export function schemaName(operation: OperationName, side: 'Input' | 'Output'): string {
  return `${operation.charAt(0).toUpperCase()}${operation.slice(1)}${side}`;
}

export function referenceTo(name: string): JsonObject {
  return { $ref: `#/components/schemas/${name}` };
}

export function namedSchemas(operations: readonly OperationName[]): JsonObject {
  const parts = Object.entries(PARTS).map(([name, schema]) => [name, jsonSchemaOf(schema)] as const);
  const namesByText = new Map(parts.map(([name, schema]) => [JSON.stringify(schema), name]));

  function withReferences(schema: JsonObject): JsonObject {
    return Object.fromEntries(Object.entries(schema).map(([key, value]) => [key, referenceOr(value)]));
  }
  function referenceOr(value: unknown): unknown {
    if (Array.isArray(value)) return value.map(referenceOr);
    if (!isObject(value)) return value;
    const name = namesByText.get(JSON.stringify(value));
    return name ? referenceTo(name) : withReferences(value);
  }

  const all = [...parts, ...operations.flatMap(sidesOf)];
  return Object.fromEntries(all.map(([name, schema]) => [name, withReferences(schema)]));
}

function sidesOf(operation: OperationName): [string, JsonObject][] {
  const { input, output } = schemas[operation] as { input: z.ZodType; output: z.ZodType };
  const takes = jsonSchemaOf(input);
  for (const field of LOCAL_FIELDS) delete (takes.properties as JsonObject)[field];
  return [
    [schemaName(operation, 'Input'), takes],
    [schemaName(operation, 'Output'), jsonSchemaOf(output)],
  ];
}
