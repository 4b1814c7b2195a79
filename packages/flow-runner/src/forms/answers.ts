import type { JsonObject } from '@confer/host';
import type { FormField, Step } from '@confer/protocol';
import { render, savedScopes } from '../payload/template.js';

/** The definition's answers to the fields that a form has, and the required ones that are still empty. */
export function suggestedAnswers(
  step: Step,
  fields: readonly FormField[],
  data: JsonObject,
): { answers: JsonObject; lacking: string[] } {
  const { value } = render(step.form?.answers ?? {}, savedScopes(data));
  const answers = Object.fromEntries(
    Object.entries(value).filter(([name]) => fields.some((field) => field.name === name)),
  );
  return { answers, lacking: lackingIn(fields, { ...presetValues(fields), ...answers }) };
}

export function presetValues(fields: readonly FormField[]): JsonObject {
  return Object.fromEntries(
    fields.flatMap(({ name, value, values }) => (value === undefined ? [] : [[name, values ?? value]])),
  );
}

export function lackingIn(fields: readonly FormField[], values: JsonObject): string[] {
  const isEmpty = (name: string): boolean => !Object.hasOwn(values, name) || String(values[name] ?? '').trim() === '';
  return fields.filter(({ name, required }) => required && isEmpty(name)).map(({ name }) => name);
}
