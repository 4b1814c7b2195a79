import { dereference, type OutputUnit, type Schema, Validator } from '@cfworker/json-schema';
import { inputsOf } from '@confer/flow';
import { isObject, type JsonObject, messageOf, shorten } from '@confer/host';
import type { ProceedOutput, Step, Verdict } from '@confer/protocol';
import { withTimeLimit } from './time-limit.js';

const MAX_FINDINGS = 20;
const TYPES = ['object', 'array', 'string', 'number', 'integer', 'boolean', 'null'];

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

/** Only the innermost errors: the others merely say that something inside is wrong. */
function errorsIn(value: unknown, schema: JsonObject): OutputUnit[] {
  const draft = /draft-0([47])/.exec(String(schema.$schema))?.[1] as '4' | '7' | undefined;
  const validator = new Validator(structuredClone(schema) as Schema, draft ?? '2020-12');
  const hint = 'look in the schema for a pattern with nested repeats, or for uniqueItems on a long list';
  const { errors } = withTimeLimit('the check against the JSON Schema', hint, () => validator.validate(value));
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
