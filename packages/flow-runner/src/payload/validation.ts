// JSON Schema, with its errors put into plain words and JSON paths.
import { dereference, type OutputUnit, type Schema, type ValidationResult, Validator } from '@cfworker/json-schema';
import { isObject, type JsonObject, messageOf, shorten, valueAt } from '@confer/host';
import { jsonPathOf, type Path } from './paths.js';
import { withTimeLimit } from './time-limit.js';

const TYPES = ['object', 'array', 'string', 'number', 'integer', 'boolean', 'null'];
/** The keyword of an error where the schema `false` met a value. */
const UNKNOWN_FIELD = 'false';

export interface SchemaError {
  /** Of the value at fault or, for one that is lacking, of where it belongs. */
  json_path: string;
  message: string;
  /** The same for the same fault in another item of a list, or in another payload. */
  kind: string;
}

/** What a validator finds in a payload. */
export function schemaErrors(payload: unknown, check: () => ValidationResult): SchemaError[] {
  // The error after one of additionalProperties names the field.
  const errors = innermostErrors(check).filter(({ keyword }) => keyword !== 'additionalProperties');
  return errors.map((error) => {
    const path: Path = pathOf(error).map((name) => (/^\d+$/.test(name) ? Number(name) : name));
    const lacking = error.keyword === 'required' ? quotedField(error) : undefined;
    if (lacking !== undefined) path.push(lacking);
    const value = valueAt(payload, path);
    return {
      json_path: shorten(jsonPathOf(path), 300),
      message: lacking === undefined ? messageFor(error, value) : 'is required',
      kind: kindOf(error, path, value),
    };
  });
}

function messageFor(error: OutputUnit, value: unknown): string {
  if (error.keyword === UNKNOWN_FIELD) return 'is not a field that the schema allows';
  if (error.keyword === 'enum' && typeof value === 'string') return `"${shorten(value, 60)}" ${wordingOf(error)}`;
  return wordingOf(error);
}

function kindOf({ keyword }: OutputUnit, path: Path, value: unknown): string {
  // Where the type or the field itself is at fault, its value does not matter.
  const isAboutValue = keyword !== UNKNOWN_FIELD && keyword !== 'type' && typeof value !== 'object';
  const fields = path.filter((name) => typeof name === 'string');
  return JSON.stringify([fields, keyword, isAboutValue ? value : typeof value]);
}

/** The field that an error is about, where only its text names that. */
export function quotedField({ error }: OutputUnit): string | undefined {
  return /"(.*)"/.exec(error)?.[1];
}

export function stepSchemaErrors(payload: unknown, schema: JsonObject): SchemaError[] {
  return schemaErrors(payload, () => validatorOf(schema).validate(payload));
}

/** Why a schema would fail, or refuse everything, when a payload is put to it. */
export function schemaFault(schema: JsonObject): string | undefined {
  try {
    const known = dereference(structuredClone(schema) as Schema);
    for (const part of Object.values(known)) {
      if (typeof part === 'boolean') continue;
      const { $ref, __absolute_ref__: target, type, required, pattern } = part;
      if (typeof $ref === 'string' && !known[target ?? $ref]) {
        return `$ref "${$ref}" is not in it, and nothing is fetched`;
      }
      const unknown = [type].flat().find((name) => typeof name === 'string' && !TYPES.includes(name));
      if (unknown) return `there is no type "${unknown}"`;
      if (required !== undefined && !Array.isArray(required) && !isObject(required)) return 'required must be a list';
      if (typeof pattern === 'string') new RegExp(pattern, 'u');
    }
    errorsIn({}, schema);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

export function errorsIn(value: unknown, schema: JsonObject): OutputUnit[] {
  return innermostErrors(() => validatorOf(schema).validate(value));
}

function validatorOf(schema: JsonObject): Validator {
  const draft = /draft-0([47])/.exec(String(schema.$schema))?.[1] as '4' | '7' | undefined;
  return new Validator(structuredClone(schema) as Schema, draft ?? '2020-12');
}

/** The other errors merely say that something inside is wrong. */
function innermostErrors(check: () => ValidationResult): OutputUnit[] {
  const hint = 'look in the schema for a pattern with nested repeats, or for uniqueItems on a long list';
  const { errors } = withTimeLimit('the check against the JSON Schema', hint, check);
  return errors.filter((error, at) => !errors[at + 1]?.keywordLocation.startsWith(`${error.keywordLocation}/`));
}

export function wordingOf({ error }: OutputUnit): string {
  return shorten(
    error
      .replace(/^Instance does not have required property/, 'lacks')
      .replace(/^Instance /, '')
      .replace(/\.$/, ''),
    300,
  );
}

export function pathOf({ instanceLocation }: OutputUnit): string[] {
  return instanceLocation
    .split('/')
    .slice(1)
    .map((name) => decodeURI(name).replaceAll('~1', '/').replaceAll('~0', '~'));
}
