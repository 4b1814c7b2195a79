import { isObject, isTooDeep, MAX_NESTING, valueAt } from '@confer/host/pure';
import { ConferError, type Flow, flowSchema, type Step, stepSchema } from '@confer/protocol';
import { fromMockConfig, isMockConfig, mockConfigPath } from './mock-config.js';
import { beckn } from './profile.js';
import { isForm } from './steps.js';

export interface Fault {
  /** A flow with an error cannot be used. */
  severity: 'error' | 'warning';
  /** Into the definition as it was given. */
  path: (string | number)[];
  message: string;
}

const LISTS = ['sequence', 'extraSequence'] as const;
const error = (path: Fault['path'], message: string): Fault => ({ severity: 'error', path, message });
const warning = (path: Fault['path'], message: string): Fault => ({ severity: 'warning', path, message });

/** A definition with its defaults filled in. Throws `invalid_config`, naming each fault. */
export function parseFlow(definition: unknown): Flow {
  const { flow, faults } = checkFlow(definition);
  if (flow) return flow;
  const errors = faults.filter(({ severity }) => severity === 'error').slice(0, 5);
  const causes = errors.map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message));
  throw new ConferError('invalid_config', `the flow definition is invalid: ${causes.join('; ')}`, {
    hint: '`confer flow check <file>` shows every fault with its line',
  });
}

/** All faults of a definition, and the flow unless one of them is an error. It also takes ONDC's mock configs. */
export function checkFlow(definition: unknown): { flow?: Flow; faults: Fault[] } {
  if (!isObject(definition)) return { faults: [error([], 'must be an object with an id and a sequence')] };
  if (isTooDeep(definition)) return { faults: [error([], `is nested more than ${MAX_NESTING} levels deep`)] };
  if (isMockConfig(definition)) {
    const { flow, faults } = checkFlow(fromMockConfig(definition));
    return { flow, faults: faults.map((fault) => ({ ...fault, path: mockConfigPath(fault.path) })) };
  }

  const faults = [...misspellings(definition), ...ignoredSwitches(definition)];
  const isBuiltIn = typeof definition.profile === 'string' && /^(beckn|ondc)$/i.test(definition.profile.trim());
  const parsed = flowSchema.safeParse(isBuiltIn ? { ...definition, profile: undefined } : definition);
  if (!parsed.success) {
    const issues = parsed.error.issues.map(({ path, message }) => error(path as Fault['path'], message));
    return { faults: [...faults, ...issues] };
  }
  const flow: Flow = { ...parsed.data, profile: parsed.data.profile ?? beckn };
  for (const step of [...flow.sequence, ...flow.extraSequence]) {
    if (isForm(step.type.toUpperCase())) step.type = step.type.toUpperCase();
  }
  const all = [...faults, ...stepFaults(flow)];
  return { flow: all.some(({ severity }) => severity === 'error') ? undefined : flow, faults: all };
}

/** Unknown fields are tolerated, so `Sequence` would otherwise give an empty flow without a word. */
function misspellings(definition: Record<string, unknown>): Fault[] {
  const folded = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');
  const within = (shape: object) => {
    const known = new Map(Object.keys(shape).map((name) => [folded(name), name]));
    return (node: unknown, path: Fault['path']): Fault[] =>
      Object.keys(isObject(node) ? node : {}).flatMap((name) => {
        const meant = known.get(folded(name)) ?? name;
        return meant === name ? [] : error([...path, name], `must be spelled ${meant}`);
      });
  };
  const inStep = within(stepSchema.shape);
  const inLists = givenSteps(definition).flatMap(({ step, path }) => inStep(step, path));
  return [...within(flowSchema.shape)(definition, []), ...inLists];
}

/** Upstream takes any other value for false, so these are no errors. */
function ignoredSwitches(definition: Record<string, unknown>): Fault[] {
  return givenSteps(definition).flatMap(({ step, path }) =>
    ['manual', 'expect']
      .filter((name) => typeof (valueAt(step, [name]) ?? false) !== 'boolean')
      .map((name) => warning([...path, name], 'is neither true nor false, so it is ignored')),
  );
}

function givenSteps(definition: Record<string, unknown>): { step: unknown; path: Fault['path'] }[] {
  return LISTS.flatMap((list) => {
    const steps = definition[list];
    return Array.isArray(steps) ? steps.map((step, at) => ({ step, path: [list, at] })) : [];
  });
}

function stepFaults(flow: Flow): Fault[] {
  const [first, second] = flow.profile.parties;
  if (first.name === second.name || first.segment === second.segment) {
    return [error(['profile', 'parties'], 'must differ in name and in segment')];
  }
  const faults = flow.sequence.length === 0 ? [warning(['sequence'], 'has no steps')] : [];
  const [keys, extraTypes] = [new Set<string>(), new Set<string>()];
  for (const list of LISTS) {
    const partners = new Set(flow[list].map(({ key }) => key));
    for (const [index, step] of flow[list].entries()) {
      const at = (field: keyof Step): Fault['path'] => [list, index, field];
      if (step.owner !== first.name && step.owner !== second.name) {
        faults.push(error(at('owner'), `must be ${first.name} or ${second.name}, not "${step.owner}"`));
      }
      if (keys.has(step.key)) faults.push(warning(at('key'), `"${step.key}" is also the key of an earlier step`));
      keys.add(step.key);
      if (step.pair && !partners.has(step.pair)) {
        faults.push(warning(at('pair'), `no step of ${list} has the key "${step.pair}", so it is ignored`));
      }
      if (list === 'sequence') continue;
      if (isForm(step.type)) faults.push(error(at('type'), 'a form cannot be a side-channel step'));
      if (extraTypes.has(step.type)) faults.push(error(at('type'), `two side-channel steps are "${step.type}"`));
      extraTypes.add(step.type);
    }
  }
  return faults;
}
