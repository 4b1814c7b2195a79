import { inputsOf } from '@confer/flow';
import { isObject, type JsonObject } from '@confer/host';
import type { ProceedOutput, Step } from '@confer/protocol';
import { limits } from '../limits.js';
import { errorsIn, pathOf, quotedField, wordingOf } from './validation.js';

export function inputNamesOf(step: Step): string[] {
  return inputsOf(step).fields.map(({ name }) => name);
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
  const errors = schema ? errorsIn(inputs, schema) : [];
  const problems = errors.slice(0, limits.findingsPerCall).map((error) => ({
    code: 'schema' as const,
    field: pathOf(error)[0] ?? quotedField(error),
    message: wordingOf(error),
  }));
  return { inputs, problems };
}
