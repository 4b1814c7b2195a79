// A build's OpenAPI document, and what it says against a payload.
import { dereference, type Schema, validate } from '@cfworker/json-schema';
import { isObject, type JsonObject, valueAt } from '@confer/host';
import { type SchemaError, schemaErrors } from '../payload/validation.js';
import type { Api } from './flow.js';

const REQUEST = ['post', 'requestBody', 'content', 'application/json', 'schema'];
const PROSE = new Set(['description', 'title', 'example', 'examples']);
const SCHEMAS_BY_NAME = new Set(['properties', 'patternProperties']);
const SCHEMAS_WITHIN = new Set([
  'items',
  'additionalProperties',
  'not',
  'allOf',
  'anyOf',
  'oneOf',
  'if',
  'then',
  'else',
]);

const lookups = new WeakMap<Api, ReturnType<typeof dereference>>();

/** Keeps each schema where it was, so that every `$ref` still leads to it. */
export function apiOf(openapi: unknown): Api {
  const paths = entriesAt(openapi, ['paths']).flatMap(([path, item]) => {
    const schema = valueAt(item, REQUEST);
    return schema ? [[path, REQUEST.reduceRight((inner, name) => ({ [name]: inner }), asJsonSchema(schema))]] : [];
  });
  const schemas = eachAsJsonSchema(valueAt(openapi, ['components', 'schemas']));
  const draft = String(valueAt(openapi, ['openapi'])).startsWith('3.1') ? '2020-12' : '4';
  return { draft, document: { paths: Object.fromEntries(paths), components: { schemas } } };
}

/** Undefined where the document does not describe the action. Throws where its schema cannot be used. */
export function apiErrors(api: Api, action: string, payload: unknown): SchemaError[] | undefined {
  const schema = valueAt(api.document, ['paths', `/${action}`, ...REQUEST]);
  if (!schema) return undefined;
  const lookup = lookups.get(api) ?? dereference(api.document as Schema);
  lookups.set(api, lookup);
  return schemaErrors(payload, () => validate(payload, schema as Schema, api.draft, lookup, false));
}

/** Drops the prose, which is most of a document, and turns OpenAPI's own words into JSON Schema's. */
function asJsonSchema(schema: unknown): unknown {
  if (Array.isArray(schema)) return schema.map(asJsonSchema);
  if (!isObject(schema)) return schema;
  const result: JsonObject = Object.fromEntries(
    Object.entries(schema).flatMap(([keyword, value]) => {
      if (PROSE.has(keyword) || (keyword === 'required' && !Array.isArray(value))) return [];
      if (SCHEMAS_BY_NAME.has(keyword)) return [[keyword, eachAsJsonSchema(value)]];
      return [[keyword, SCHEMAS_WITHIN.has(keyword) ? asJsonSchema(value) : value]];
    }),
  );
  if (schema.nullable === true && typeof schema.type === 'string') result.type = [schema.type, 'null'];
  return result;
}

function eachAsJsonSchema(schemas: unknown): JsonObject {
  return Object.fromEntries(entriesAt(schemas, []).map(([name, schema]) => [name, asJsonSchema(schema)]));
}

function entriesAt(value: unknown, path: string[]): [string, unknown][] {
  const found = valueAt(value, path);
  return isObject(found) ? Object.entries(found) : [];
}
