// From one of ONDC's mock configs to a flow that can be run.
import { checkFlow, type Fault, isForm } from '@confer/flow';
import { isObject, type JsonObject, messageOf } from '@confer/host';
import type { Step } from '@confer/protocol';
import * as z from 'zod';
import { readPage } from '../forms/page.js';
import { isJsonPath } from '../payload/paths.js';
import { schemaFault } from '../payload/validation.js';
import type { Api, PlayableFlow, PublishedStep } from './flow.js';
import { ACTION_TAG } from './forms.js';
import { acceptingItsSamples, declarationOf, inputNames, inputPlaces, inputsSchema } from './inputs.js';
import { sampleAnswers } from './samples.js';
import { checkIn, decoded, generatorIn } from './sources.js';

const SCRIPT_PREFIX = 'EVAL#';

const text = z.string().nullish();
const object = z.record(z.string(), z.unknown());
const stepSchema = z.looseObject({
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
type ConfigStep = z.infer<typeof stepSchema>;
const configSchema = z.looseObject({ meta: object, steps: z.array(stepSchema), helperLib: text, validationLib: text });

/** What a build knows of one of its flows. It outranks the config's own `meta`, which is often another flow's. */
export interface Listing {
  meta?: { flowId?: string; description?: string; domain?: string; version?: string; use_case_id?: string };
  tags?: string[];
  api?: Api;
}

export function isMockConfig(definition: unknown): boolean {
  return isObject(definition) && isObject(definition.meta) && Array.isArray(definition.steps) && !definition.sequence;
}

export function checkConfig(definition: unknown, listing: Listing): { flow?: PlayableFlow; faults: Fault[] } {
  const parsed = configSchema.safeParse(definition);
  if (!parsed.success) {
    return {
      faults: parsed.error.issues.map(({ path, message }) => ({
        severity: 'error',
        path: path as Fault['path'],
        message,
      })),
    };
  }
  const config = parsed.data;
  const listed = Object.entries(listing.meta ?? {}).filter(([, value]) => value !== undefined);
  const meta = { ...config.meta, ...Object.fromEntries(listed) };
  const named = withUniqueKeys(config.steps);
  const { flow, faults } = checkFlow({ meta, steps: named.map(({ mock, examples, ...outline }) => outline) });
  if (!flow) return { faults };

  const parts = flow.sequence.map((step, index) => {
    const warn = (path: Fault['path'], message: string): void =>
      void faults.push({ severity: 'warning', path: ['steps', index, 'mock', ...path], message });
    const { mock, responseFor } = named[index] as ConfigStep;
    const given = { ...(config.steps[index] as ConfigStep), mock };
    const own = { ...publishedPart(given, isForm(step.type), warn), request: responseFor ?? undefined };
    const asked = isForm(step.type) ? formOf(own, warn) : inputOf(given, own, warn);
    return { step: { ...step, ...asked }, own };
  });
  const keysWhere = (isSo: (own: PublishedStep, step: Step) => unknown): string[] =>
    parts.filter(({ own, step }) => isSo(own, step)).map(({ step }) => step.key);
  const generatedSteps = keysWhere((own) => own.scripts.generate);
  const published = {
    generatedSteps,
    emptySteps: keysWhere(({ about, scripts }, step) =>
      isForm(step.type) ? !step.form : !about.has.default_payload && !scripts.generate,
    ),
    runsScripts: false,
    steps: Object.fromEntries(parts.map(({ step, own }) => [step.key, own])),
    helpers: generatedSteps.length > 0 ? decoded(config.helperLib) : '',
    api: listing.api,
    about: {
      meta: {
        ...(flow.build && { domain: flow.build.domain, version: flow.build.version, use_case_id: flow.build.usecase }),
        ...namesIn(meta),
      },
      helper_lib_bytes: config.helperLib?.length ?? 0,
      validation_lib_bytes: config.validationLib?.length ?? 0,
      total_bytes: Buffer.byteLength(JSON.stringify(definition)),
    },
  };
  return { flow: { ...flow, tags: listing.tags ?? [], sequence: parts.map(({ step }) => step), published }, faults };
}

function namesIn({ flowName, config_version: version }: JsonObject): { flow_name?: string; config_version?: string } {
  return {
    ...(flowName ? { flow_name: String(flowName) } : {}),
    ...(version ? { config_version: String(version) } : {}),
  };
}

/** The second step named `search` becomes `search#2`, and each reply names the latest request of its name. */
function withUniqueKeys(steps: readonly ConfigStep[]): ConfigStep[] {
  const uses = new Map<string, { first: ConfigStep; count: number; latestKey: string }>();
  const named: ConfigStep[] = [];
  for (const step of steps) {
    const previous = named.at(-1);
    // Some configs leave `responseFor` out of what is plainly a reply.
    const implied = !step.unsolicited && step.api === `on_${previous?.api}` ? previous?.action_id : undefined;
    const responseFor = uses.get(step.responseFor ?? '')?.latestKey ?? implied;
    const { first = step, count = 0 } = uses.get(step.action_id) ?? {};
    const key = count === 0 ? step.action_id : `${step.action_id}#${count + 1}`;
    uses.set(step.action_id, { first, count: count + 1, latestKey: key });
    named.push({ ...step, action_id: key, responseFor, mock: step.mock ?? first.mock });
  }
  return named;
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
  if (isFormStep)
    return { actionId, sample: {}, scripts: {}, saves: [], places: [], formHtml: decoded(formHtml), about };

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
