// Values for what a config asks of a person, so that a run needs nobody.
import { inputsOf } from '@confer/flow';
import { isObject, type JsonObject } from '@confer/host';
import type { FormField, InputDeclaration, Step } from '@confer/protocol';
import type { PlayableFlow } from './flow.js';

const TEXT = 'sample';
const TEXT_BY_KIND = new Map([
  ['email', 'sample@example.com'],
  ['uri', 'https://example.com'],
  ['url', 'https://example.com'],
  ['date', '2030-01-01'],
  ['date-time', '2030-01-01T00:00:00.000Z'],
  ['datetime-local', '2030-01-01T00:00'],
  ['number', '1'],
  ['tel', '9999999999'],
]);

/** What an object's JSON Schema itself offers: its defaults, and an example or a choice for what it requires. */
export function offeredValues({ properties, required }: JsonObject): JsonObject {
  const fields = Object.entries(isObject(properties) ? properties : {}).flatMap(([name, field]) => {
    const isWanted = (Array.isArray(required) && required.includes(name)) || (isObject(field) && 'default' in field);
    const value = isWanted ? offeredValue(field) : undefined;
    return isEmpty(value) ? [] : [[name, value]];
  });
  return Object.fromEntries(fields);
}

function offeredValue(schema: unknown): unknown {
  if (!isObject(schema)) return undefined;
  const named = [schema.default, schema.const, schema.example, first(schema.examples), first(schema.enum)];
  const value = named.find((candidate) => !isEmpty(candidate));
  if (value !== undefined) return value;
  if (schema.type !== 'array') return offeredValues(schema);
  return [offeredValue(schema.items)].filter((item) => !isEmpty(item));
}

/** For a demo, where no participant would refuse them: a default for each required input that has no value on offer. */
export function withMadeUpInputs(flow: PlayableFlow): PlayableFlow {
  if (!flow.published) return flow;
  return { ...flow, sequence: flow.sequence.map(withMadeUpDefaults) };
}

/** The inputs that a demo gives a step. */
export function demoInputs(step: Step): JsonObject {
  return inputsOf(withMadeUpDefaults(step)).example ?? {};
}

function withMadeUpDefaults(step: Step): Step {
  return step.input ? { ...step, input: step.input.map(madeUp) } : step;
}

/** The default replaces the field's schema, whose pattern it would not meet. */
function madeUp(declaration: InputDeclaration): InputDeclaration {
  const { schema: { properties = {}, required = [] } = {}, sampleData = {} } = declaration;
  const lacking = required.filter((name) => !Object.hasOwn(sampleData, name));
  const fields = lacking.map((name) => [name, { default: valueOfKind(properties[name] ?? {}) }]);
  return { ...declaration, schema: { required, properties: { ...properties, ...Object.fromEntries(fields) } } };
}

function valueOfKind({ type, format }: JsonObject): unknown {
  switch (type) {
    case 'object':
      return {};
    case 'array':
      return [];
    case 'number':
    case 'integer':
      return 1;
    case 'boolean':
      return true;
    default:
      return TEXT_BY_KIND.get(String(format)) ?? TEXT;
  }
}

export function sampleAnswers(fields: readonly FormField[]): JsonObject {
  const unanswered = fields.filter(({ required, value }) => required && !value);
  return Object.fromEntries(
    unanswered.map(({ name, type, options }) => [name, options?.find(Boolean) ?? TEXT_BY_KIND.get(type) ?? TEXT]),
  );
}

function first(list: unknown): unknown {
  return Array.isArray(list) ? list[0] : undefined;
}

function isEmpty(value: unknown): boolean {
  return value === undefined || value === null || (typeof value === 'object' && Object.keys(value).length === 0);
}
