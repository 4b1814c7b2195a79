// A config asks for inputs by a JSON Schema, or by a list of fields that may each name a place in the payload.
import { isObject, type JsonObject, valueAt } from '@confer/host';
import type { InputDeclaration } from '@confer/protocol';
import * as z from 'zod';
import { concretePath, placesOf, setAt } from '../payload/paths.js';
import { stepSchemaErrors } from '../payload/validation.js';
import type { PublishedStep } from './flow.js';
import { offeredValues } from './samples.js';

export const CITY_INPUT = 'city_code';

const object = z.record(z.string(), z.unknown());
const listedSchema = z.looseObject({
  name: z.string(),
  label: z.string().nullish(),
  payloadField: z.string().nullish(),
  values: z.array(z.unknown()).nullish(),
});
type Listed = z.infer<typeof listedSchema>;

export const inputsSchema = z.looseObject({
  id: z.string().nullish(),
  jsonSchema: z
    .looseObject({ properties: z.record(z.string(), object).nullish(), required: z.array(z.string()).nullish() })
    .nullish(),
  sampleData: object.nullish(),
  oldInputs: z.array(listedSchema).nullish(),
});
type Inputs = z.infer<typeof inputsSchema>;

export function inputNames({ jsonSchema, oldInputs }: Inputs): string[] {
  return [...Object.keys(jsonSchema?.properties ?? {}), ...(oldInputs ?? []).map(({ name }) => name)];
}

export function inputPlaces({ oldInputs }: Inputs): PublishedStep['places'] {
  return (oldInputs ?? []).flatMap(({ name, payloadField: path }) => (path?.startsWith('$') ? { name, path } : []));
}

/** Where no script makes the payload, only the inputs that have a place in it are asked for. */
export function declarationOf(inputs: Inputs, isGenerated: boolean): InputDeclaration | undefined {
  const placed = new Set([CITY_INPUT, ...inputPlaces(inputs).map(({ name }) => name)]);
  const isUsed = (name: string): boolean => isGenerated || placed.has(name);
  const listed = (inputs.oldInputs ?? []).filter(({ name }) => isUsed(name));
  const properties = Object.fromEntries([
    ...Object.entries(inputs.jsonSchema?.properties ?? {}).filter(([name]) => isUsed(name)),
    ...listed.map((field): [string, JsonObject] => [field.name, propertyOf(field)]),
  ]);
  if (Object.keys(properties).length === 0) return undefined;
  const required = (inputs.jsonSchema?.required ?? []).filter(isUsed);
  const schema = { properties, required };
  // A field with a place needs no sample: the payload has one there.
  const choices = listed.flatMap(({ name, values }) =>
    values?.length && !placed.has(name) ? [[name, values[0]]] : [],
  );
  const given = Object.entries(inputs.sampleData ?? {}).filter(([name]) => isUsed(name));
  const sampleData = { ...Object.fromEntries(choices), ...offeredValues(schema), ...Object.fromEntries(given) };
  return { name: inputs.id ?? 'inputs', schema, sampleData };
}

/** Some schemas refuse their own defaults. Such a field is left unchecked. */
export function acceptingItsSamples(declaration: InputDeclaration): InputDeclaration {
  const { schema: { properties = {}, required = [] } = {}, sampleData = {} } = declaration;
  const fields = Object.entries(properties).map(([name, field]) => {
    const offered = valueAt(sampleData, [name]) ?? field.default;
    if (offered === undefined || stepSchemaErrors(offered, field).length === 0) return [name, field];
    return [name, { description: field.description, default: field.default }];
  });
  return { ...declaration, schema: { required, properties: Object.fromEntries(fields) } };
}

/** Its values are only what ONDC's page offers, so others are let through. */
function propertyOf(field: Listed): JsonObject {
  const offered = field.values?.length ? `(${field.values.map((value) => JSON.stringify(value)).join(', ')})` : '';
  const description = [field.label, offered].filter(Boolean).join(' ');
  const preset = field.default ?? field.defaultValue;
  return { ...(description && { description }), ...(preset !== undefined && preset !== null && { default: preset }) };
}

/** Gives the inputs for which the payload has no place. */
export function writeInputs(
  payload: JsonObject,
  { places }: PublishedStep,
  inputs: JsonObject,
): PublishedStep['places'] {
  const unplaced: PublishedStep['places'] = [];
  for (const place of places) {
    const value = valueAt(inputs, [place.name]);
    if (value === undefined) continue;
    const single = concretePath(place.path);
    const paths = single ? [single] : placesOf(payload, place.path);
    const written = paths.filter((path) => setAt(payload, path, likeSample(value, valueAt(payload, path))));
    if (written.length === 0) unplaced.push(place);
  }
  return unplaced;
}

/** YAML reads a pin code as a number, and a text field gives a count as text. */
function likeSample(value: unknown, sample: unknown): unknown {
  if (typeof sample === 'string' && typeof value === 'number') return String(value);
  if (typeof sample === 'number' && typeof value === 'string' && /^-?\d+(\.\d+)?$/.test(value)) return Number(value);
  return isObject(value) || Array.isArray(value) ? structuredClone(value) : value;
}
