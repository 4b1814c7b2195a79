import { dereference, type OutputUnit, type Schema, type ValidationResult, Validator } from '@cfworker/json-schema';
import { inputsOf } from '@confer/flow';
import { isObject, type JsonObject, messageOf, shorten, valueAt } from '@confer/host';
import type { ProceedOutput, Step, Verdict } from '@confer/protocol';
import { jsonPathOf, type Path } from './paths.js';
import { withTimeLimit } from './time-limit.js';

const MAX_FINDINGS = 20;
const TYPES = ['object', 'array', 'string', 'number', 'integer', 'boolean', 'null'];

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
    const lacking = error.keyword === 'required' ? /"(.*)"/.exec(error.error)?.[1] : undefined;
    if (lacking !== undefined) path.push(lacking);
    const value = valueAt(payload, path);
    const isUnknown = error.keyword === 'false';
    // Where the type or the field itself is at fault, its value does not matter.
    const shown = isUnknown || error.keyword === 'type' || typeof value === 'object' ? typeof value : value;
    let message = wordingOf(error);
    if (lacking !== undefined) message = 'is required';
    else if (isUnknown) message = 'is not a field that the schema allows';
    else if (error.keyword === 'enum' && typeof value === 'string') message = `"${shorten(value, 60)}" ${message}`;
    const kind = JSON.stringify([path.filter((name) => typeof name === 'string'), error.keyword, shown]);
    return { json_path: shorten(jsonPathOf(path), 300), message, kind };
  });
}

export function stepSchemaErrors(payload: unknown, schema: JsonObject): SchemaError[] {
  return schemaErrors(payload, () => validatorOf(schema).validate(payload));
}

/** Checks a payload against its step's JSON Schema. */
export function verdictOn(payload: unknown, schema: JsonObject | undefined, mode: string): Verdict {
  const others = (['L1', 'context', 'L2'] as const).map((layer) => ({ layer, reason: 'only JSON Schema is checked' }));
  if (!schema || mode === 'off') {
    const reason = schema ? 'flows.validation is off' : 'the step has no schema';
    return { status: 'unavailable', findings: [], checked: [], unchecked: [{ layer: 'L0', reason }, ...others] };
  }
  const errors = errorsIn(payload, schema);
  return {
    status: errors.length > 0 ? 'invalid' : 'valid',
    findings: errors.slice(0, MAX_FINDINGS).map((error) => ({
      layer: 'L0',
      code: 'VALIDATION_ERROR',
      json_path: shorten(
        `$${pathOf(error)
          .map((name) => (/^\d+$/.test(name) ? `[${name}]` : `.${name}`))
          .join('')}`,
        300,
      ),
      message: wordingOf(error),
    })),
    ...(errors.length > MAX_FINDINGS && { more_findings: errors.length - MAX_FINDINGS }),
    checked: ['L0'],
    unchecked: others,
  };
}

export function firstFinding({ findings: [first] }: Verdict): string {
  return `${first?.json_path}: ${first?.message}`;
}

/** The given inputs over the declared defaults, and what is wrong with them. */
export function checkInputs(
  step: Step,
  given: JsonObject,
): { inputs: JsonObject; problems: NonNullable<ProceedOutput['input_problems']> } {
  const { fields, schema } = inputsOf(step);
  const defaults = fields.flatMap((field) => (field.default === undefined ? [] : [[field.name, field.default]]));
  const inputs = { ...Object.fromEntries(defaults), ...given };
  const nested = step.input?.find(({ name }) => isObject(given[name]) && !fields.some((field) => field.name === name));
  if (nested) {
    const message = `give the fields themselves, not an object under "${nested.name}"`;
    return { inputs, problems: [{ code: 'nested_under_declaration', field: nested.name, message }] };
  }
  const problems = (schema ? errorsIn(inputs, schema) : []).slice(0, MAX_FINDINGS).map((error) => ({
    code: 'schema' as const,
    field: pathOf(error)[0] ?? /"(.*)"/.exec(error.error)?.[1],
    message: wordingOf(error),
  }));
  return { inputs, problems };
}

/** Why a schema would fail, or refuse everything, when a payload is put to it. */
export function schemaFault(schema: JsonObject): string | undefined {
  try {
    const known = dereference(structuredClone(schema) as Schema);
    for (const part of Object.values(known)) {
      if (typeof part === 'boolean') continue;
      const { $ref, __absolute_ref__: target, type, required, pattern } = part;
      if (typeof $ref === 'string' && !known[target ?? $ref])
        return `$ref "${$ref}" is not in it, and nothing is fetched`;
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

function errorsIn(value: unknown, schema: JsonObject): OutputUnit[] {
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

function wordingOf({ error }: OutputUnit): string {
  return shorten(
    error
      .replace(/^Instance does not have required property/, 'lacks')
      .replace(/^Instance /, '')
      .replace(/\.$/, ''),
    300,
  );
}

function pathOf({ instanceLocation }: OutputUnit): string[] {
  return instanceLocation
    .split('/')
    .slice(1)
    .map((name) => decodeURI(name).replaceAll('~1', '/').replaceAll('~0', '~'));
}
