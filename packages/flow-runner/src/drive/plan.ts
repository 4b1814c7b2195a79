import { inputsOf, isForm } from '@confer/flow';
import { absolutePath, isObject, isTooDeep, type JsonObject, oneLine, shorten, valueAt } from '@confer/host';
import { ConferError, type Flow, type RunFlowInput, type Step } from '@confer/protocol';
import { readDocument } from '../catalog/document.js';
import { parseText } from '../catalog/parse.js';
import { allSteps, lacksToPlay, partiesOf, rolesOf, SCRIPTS_HINT } from '../catalog/runnable.js';
import type { FlowContext } from '../context.js';
import { lackingIn, presetValues } from '../forms/answers.js';
import { checkInputs, inputNamesOf } from '../payload/inputs.js';
import { merged, referencesIn } from '../payload/template.js';
import type { PlayableFlow } from '../published/flow.js';
import { CITY_INPUT } from '../published/inputs.js';

/** All that says how to run a flow. */
export type RunOptions = Omit<RunFlowInput, 'flow'>;

export interface Plan {
  flow: PlayableFlow;
  role: string;
  extras: string[];
  /** What the user should know of their inputs. */
  notice?: string;
  /** A step's inputs, or the answers to its form. */
  valuesFor(step: Step): JsonObject;
}

export function planRun(context: FlowContext, flow: PlayableFlow, role: string, input: RunOptions): Plan {
  const parties = partiesOf(flow);
  if (!parties.includes(role)) throw new ConferError('validation_error', `the role must be ${parties.join(' or ')}`);
  const openers = flow.extraSequence.filter(
    ({ key, owner }) => owner === role && !flow.extraSequence.some(({ pair }) => pair === key),
  );
  const extras = input.demo ? openers.map(({ key }) => key) : (input.extras ?? []);
  const stranger = extras.find((key) => !flow.extraSequence.some((step) => step.key === key && step.owner === role));
  if (stranger) {
    const hint = `${role} can start: ${openers.map(({ key }) => key).join(', ') || 'none'}`;
    throw new ConferError('validation_error', `${stranger} is not a side-channel step of ${role}`, { hint });
  }

  const given = inputsIn(context, input.inputs);
  const keys = new Set(allSteps(flow).map(({ key }) => key));
  const flat = Object.fromEntries(
    Object.entries(given).filter(([name, value]) => !(keys.has(name) && isObject(value))),
  );
  function valuesFor(step: Step): JsonObject {
    const own = valueAt(given, [step.key]);
    // A published flow is made of samples, so it also takes those that its inputs offer.
    const samples = (input.demo || flow.published) && !isForm(step.type) ? inputsOf(step).example : {};
    const named = flow.published ? meantFor(flow, step, flat, input.city) : flat;
    return { ...samples, ...named, ...(isObject(own) && own), ...(step.manual && { id: step.key }) };
  }

  const sent = allSteps(flow).filter(
    (step) => step.owner === role && !isForm(step.type) && (!openers.includes(step) || extras.includes(step.key)),
  );
  const filled = flow.sequence.filter((step) => step.owner !== role && isForm(step.type));
  const lacks = [
    ...lacksToPlay(flow, role),
    ...sent.flatMap((step) => inputLacks(flow, step, valuesFor(step))),
    ...filled.flatMap((step) => answerLacks(step, valuesFor(step))),
  ];
  const notice = input.demo ? undefined : noticeOfUnusedInputs(flow, [...sent, ...filled], given);
  if (lacks.length === 0) return { flow, role, extras, notice, valuesFor };
  const hint = `nothing was sent; ${wayOut(flow, role)}`;
  throw new ConferError('invalid_config', `Confer cannot play ${role} in ${flow.id}: ${lacks.join('; ')}`, { hint });
}

function wayOut(flow: PlayableFlow, role: string): string {
  if (rolesOf(flow).plays_with_scripts.includes(role)) return SCRIPTS_HINT;
  if (flow.published) return `give values with --inputs, as {"name": "value"}, and ${CITY_INPUT} with --city`;
  return 'templates belong in the definition, and values in --inputs, as {"name": "value"}';
}

/**
 * A published flow has a sample in place of each input, so a misspelt name would go unnoticed.
 * A script or a participant's form may take any name, and then there is no telling.
 */
function noticeOfUnusedInputs(flow: PlayableFlow, steps: readonly Step[], given: JsonObject): string | undefined {
  const { published } = flow;
  if (!published || steps.some(({ key, type }) => isForm(type) || published.generatedSteps.includes(key))) {
    return undefined;
  }
  const taken = new Set([CITY_INPUT, ...steps.flatMap(inputNamesOf)]);
  const unused = Object.entries(given).flatMap(([name, value]) => {
    const step = steps.find(({ key }) => key === name);
    if (!step || !isObject(value)) return taken.has(name) ? [] : [name];
    const strangers = Object.keys(value).filter((field) => field !== CITY_INPUT && !inputNamesOf(step).includes(field));
    return strangers.map((field) => `${name}.${field}`);
  });
  if (unused.length === 0) return undefined;
  return shorten(oneLine(`no step takes ${unused.join(', ')}; the inputs are ${[...taken].join(', ')}`), 1000);
}

/** Scripts act on whether they got inputs at all, so a name that some step asks for goes to no other. */
function meantFor(flow: Flow, step: Step, values: JsonObject, city: string | undefined): JsonObject {
  if (isForm(step.type)) return values;
  const own = inputNamesOf(step);
  const asked = new Set(flow.sequence.flatMap(inputNamesOf));
  const meant = Object.entries(values).filter(([name]) => own.includes(name) || !asked.has(name));
  return { ...Object.fromEntries(meant), ...(city && own.includes(CITY_INPUT) && { [CITY_INPUT]: city }) };
}

function inputLacks({ base = {} }: Flow, step: Step, given: JsonObject): string[] {
  const { inputs, problems } = checkInputs(step, given);
  const quoted = referencesIn(merged(base, step.payload ?? {})).flatMap(({ name, isOptional }) => {
    const [scope, field] = name.split(/[.[]/);
    return scope === 'inputs' && field && !isOptional ? field : [];
  });
  const required = inputsOf(step).fields.flatMap((field) => (field.required ? field.name : []));
  const missing = [...new Set([...required, ...quoted])].filter((name) => !Object.hasOwn(inputs, name));
  return [
    ...missing.map((name) => `step ${step.key} needs the input ${name}`),
    ...problems.flatMap(({ field = '', message }) =>
      missing.includes(field) ? [] : `step ${step.key}, input ${field}: ${message}`,
    ),
  ];
}

function answerLacks({ key, form }: Step, given: JsonObject): string[] {
  const { fields = [], answers } = form ?? {};
  return lackingIn(fields, { ...presetValues(fields), ...answers, ...given }).map(
    (name) => `the form ${key} needs ${name}`,
  );
}

export function inputsIn(context: FlowContext, typed: string | undefined): JsonObject {
  if (typed === undefined) return {};
  const { value } = typed.trimStart().startsWith('{')
    ? parseText(typed, 'the inputs')
    : readDocument(absolutePath(context, typed));
  if (isObject(value) && !isTooDeep(value)) return value;
  throw new ConferError('invalid_config', 'the inputs must be an object of values, by name or by step key');
}
