import { schemas } from '@confer/core/schemas';
import type { JsonObject } from '@confer/host';
import { jsonSchemaOf } from '@confer/protocol';
import type { StandardSchemaWithJSON, ToolAnnotations } from '@modelcontextprotocol/server';
import type * as z from 'zod';
import type { Tool } from './tools/tool.js';

const CLIPPED = { type: 'string', description: 'What was cut to fit, and how to get it' };

type Schema = StandardSchemaWithJSON<JsonObject, JsonObject>;

interface Listing {
  description: string;
  annotations: ToolAnnotations;
  inputSchema: Schema;
  outputSchema: Schema;
}

/** Over HTTP, every request registers the tools anew. */
const listings = new Map<Tool, Listing>();

/** What `tools/list` says of a tool. */
export function describeTool(tool: Tool): Listing {
  const listing = listings.get(tool) ?? {
    description: tool.description,
    annotations: annotationsOf(tool),
    inputSchema: advertised(inputOf(tool)),
    outputSchema: advertised(outputOf(tool)),
  };
  listings.set(tool, listing);
  return listing;
}

function annotationsOf({ title, effect, idempotent = false, reachesOut = false }: Tool): ToolAnnotations {
  return {
    ...(title && { title }),
    readOnlyHint: effect === 'reads',
    destructiveHint: effect === 'changes',
    idempotentHint: idempotent || effect === 'reads',
    openWorldHint: reachesOut,
  };
}

function inputOf({ operation, withheld = [], fields = {} }: Tool): JsonObject {
  const schema = jsonSchemaOf(schemas[operation].input);
  const properties = schema.properties as Record<string, JsonObject>;
  for (const field of withheld) delete properties[field];
  for (const [field, description] of Object.entries(fields)) properties[field] = { ...properties[field], description };
  return schema;
}

function outputOf({ operation, forTheRest }: Tool): JsonObject {
  const schema = jsonSchemaOf((schemas[operation] as { output: z.ZodType }).output);
  if (forTheRest) (schema.properties as JsonObject).clipped = CLIPPED;
  return schema;
}

/** The operation checks its own input, so that a fault has the same code here as everywhere. */
function advertised(json: JsonObject): Schema {
  const jsonSchema = { input: () => json, output: () => json };
  return {
    '~standard': { version: 1, vendor: 'confer', validate: (value) => ({ value: value as JsonObject }), jsonSchema },
  };
}
