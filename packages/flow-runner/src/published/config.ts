// From one of ONDC's mock configs to a flow that can be run.
import { checkFlow, type Fault, isForm } from '@confer/flow';
import { isObject } from '@confer/host';
import * as z from 'zod';
import { type ConfigStep, configStepSchema, type ReadStep, readStep } from './config-step.js';
import type { Api, PlayableFlow, Published } from './flow.js';
import { decoded } from './sources.js';

const configSchema = z.looseObject({
  meta: z.record(z.string(), z.unknown()),
  steps: z.array(configStepSchema),
  helperLib: z.string().nullish(),
  validationLib: z.string().nullish(),
});
type Config = z.infer<typeof configSchema>;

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
  const { data, error } = configSchema.safeParse(definition);
  if (error) {
    return {
      faults: error.issues.map(({ path, message }) => ({ severity: 'error', path: path as Fault['path'], message })),
    };
  }
  const listed = Object.entries(listing.meta ?? {}).filter(([, value]) => value !== undefined);
  const config = { ...data, meta: { ...data.meta, ...Object.fromEntries(listed) } };
  const renamed = withUniqueKeys(config.steps);
  const { flow, faults } = checkFlow({
    meta: config.meta,
    steps: renamed.map(({ mock, examples, ...outline }) => outline),
  });
  if (!flow) return { faults };

  const steps = flow.sequence.map((outline, index) => {
    const { action_id } = config.steps[index] as ConfigStep;
    return readStep(outline, { ...(renamed[index] as ConfigStep), action_id });
  });
  for (const [index, { warnings }] of steps.entries()) {
    for (const { path, message } of warnings) {
      faults.push({ severity: 'warning', path: ['steps', index, 'mock', ...path], message });
    }
  }
  const generatedSteps = steps.filter(({ own }) => own.scripts.generate).map(({ step }) => step.key);
  const published: Published = {
    generatedSteps,
    emptySteps: steps.filter(isEmpty).map(({ step }) => step.key),
    runsScripts: false,
    steps: Object.fromEntries(steps.map(({ step, own }) => [step.key, own])),
    helpers: generatedSteps.length > 0 ? decoded(config.helperLib) : '',
    api: listing.api,
    about: aboutConfig(config),
  };
  return { flow: { ...flow, tags: listing.tags ?? [], sequence: steps.map(({ step }) => step), published }, faults };
}

function isEmpty({ step, own }: ReadStep): boolean {
  if (isForm(step.type)) return !step.form;
  return !own.about.has.default_payload && !own.scripts.generate;
}

function aboutConfig(config: Config): Published['about'] {
  const textOf = (name: string): string | undefined => (config.meta[name] ? String(config.meta[name]) : undefined);
  return {
    meta: {
      domain: textOf('domain'),
      version: textOf('version'),
      use_case_id: textOf('use_case_id'),
      flow_name: textOf('flowName'),
      config_version: textOf('config_version'),
    },
    helper_lib_bytes: config.helperLib?.length ?? 0,
    validation_lib_bytes: config.validationLib?.length ?? 0,
    total_bytes: Buffer.byteLength(JSON.stringify(config)),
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
