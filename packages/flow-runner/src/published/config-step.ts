// One step of a mock config: its sample, scripts, saves, inputs and form.
import { type Fault, isForm } from '@confer/flow';
import { messageOf } from '@confer/host';
import type { Step } from '@confer/protocol';
import * as z from 'zod';
import { readPage } from '../forms/page.js';
import { isJsonPath } from '../payload/paths.js';
import { schemaFault } from '../payload/validation.js';
import type { PublishedStep } from './flow.js';
import { ACTION_TAG } from './forms.js';
import { acceptingItsSamples, declarationOf, inputNames, inputPlaces, inputsSchema } from './inputs.js';
import { sampleAnswers } from './samples.js';
import { checkIn, decoded, generatorIn } from './sources.js';

const SCRIPT_PREFIX = 'EVAL#';

const text = z.string().nullish();
const object = z.record(z.string(), z.unknown());
export const configStepSchema = z.looseObject({
  api: z.string(),
  action_id: z.string(),
  responseFor: text,
  examples: z.array(z.unknown()).nullish().catch(undefined),
  mock: z
    .looseObject({
      generate: text,
      validate: text,
      requirements: text,
      formHtml: text,
      defaultPayload: object.nullish(),
      saveData: object.nullish(),
      inputs: inputsSchema.nullish(),
    })
    .nullish(),
});
export type ConfigStep = z.infer<typeof configStepSchema>;

export interface ReadStep {
  step: Step;
  own: PublishedStep;
  /** Their paths start at the step's `mock`. */
  warnings: Omit<Fault, 'severity'>[];
}

/** `outline` is the step as a definition has it. */
export function readStep(outline: Step, given: ConfigStep): ReadStep {
  const warnings: ReadStep['warnings'] = [];
  const warn: Warn = (path, message) => void warnings.push({ path, message });
  const own = { ...publishedPart(given, isForm(outline.type), warn), request: given.responseFor ?? undefined };
  const asked = isForm(outline.type) ? formOf(own, warn) : inputOf(given, own, warn);
  return { step: { ...outline, ...asked }, own, warnings };
}

type Warn = (path: Fault['path'], message: string) => void;

function publishedPart(
  { action_id: actionId, mock, examples }: ConfigStep,
  isFormStep: boolean,
  warn: Warn,
): PublishedStep {
  const { generate, validate, requirements, defaultPayload, saveData, formHtml, inputs } = mock ?? {};
  const about = {
    has: {
      generate: Boolean(generate),
      validate: Boolean(validate),
      requirements: Boolean(requirements),
      default_payload: Boolean(defaultPayload),
      save_data: Object.keys(saveData ?? {}).length > 0,
      form_html: Boolean(formHtml),
    },
    input_names: inputNames(inputs ?? {}),
    examples_count: examples?.length ?? 0,
  };
  if (isFormStep) {
    return { actionId, sample: {}, scripts: {}, saves: [], places: [], formHtml: decoded(formHtml), about };
  }

  const saves = Object.entries(saveData ?? {}).flatMap(([name, value]): PublishedStep['saves'] => {
    const given = String(value);
    if (given.startsWith(SCRIPT_PREFIX)) return [{ name, script: decoded(given.slice(SCRIPT_PREFIX.length)) }];
    if (isJsonPath(given)) return [{ name, path: given }];
    warn(['saveData', name], 'is not a JSONPath, so nothing is saved');
    return [];
  });
  const places = inputPlaces(inputs ?? {}).filter(({ name, path }) => {
    if (!isJsonPath(path)) warn(['inputs'], `the payloadField of ${name} is not a JSONPath, so it is ignored`);
    return isJsonPath(path);
  });
  const scripts = { generate: generatorIn(generate), validate: checkIn(validate), requirements: checkIn(requirements) };
  return { actionId, sample: defaultPayload ?? {}, scripts, saves, places, about };
}

function inputOf({ mock }: ConfigStep, { scripts }: PublishedStep, warn: Warn): Pick<Step, 'input'> {
  const declaration = declarationOf(mock?.inputs ?? {}, scripts.generate !== undefined);
  const cause = declaration?.schema && schemaFault(declaration.schema);
  if (cause) warn(['inputs'], `is not a usable JSON Schema, so it is ignored: ${cause}`);
  return declaration && !cause ? { input: [acceptingItsSamples(declaration)] } : {};
}

function formOf({ formHtml }: PublishedStep, warn: Warn): Pick<Step, 'form'> {
  if (!formHtml) return {};
  try {
    const { fields } = readPage(formHtml.replace(ACTION_TAG, ''), 'http://localhost/');
    return { form: { fields, answers: sampleAnswers(fields) } };
  } catch (error) {
    warn(['formHtml'], messageOf(error).replace('the page at http://localhost/ ', ''));
    return {};
  }
}
