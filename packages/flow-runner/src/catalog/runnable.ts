import { type Fault, isForm } from '@confer/flow';
import { count, messageOf } from '@confer/host';
import { ConferError, type Flow, type Step } from '@confer/protocol';
import { matchesOf } from '../payload/paths.js';
import { referencesIn, SCOPES } from '../payload/template.js';
import { schemaFault } from '../payload/validation.js';
import { type Outline, withScripts } from '../published/flow.js';

export const SCRIPTS_HINT = 'let its scripts run, with --scripts or `confer config set flows.scriptFolders <folder>`';

export function allSteps(flow: Flow): Step[] {
  return [...flow.sequence, ...flow.extraSequence];
}

export function partiesOf({ profile }: Flow): string[] {
  return profile.parties.map(({ name }) => name);
}

/** What Confer lacks to play a party. */
export function lacksToPlay(flow: Outline, role: string): string[] {
  const own = allSteps(flow).filter(({ owner }) => owner === role);
  if (flow.published) {
    const { emptySteps, generatedSteps, runsScripts } = flow.published;
    const lacks = own.flatMap(({ key, type }) =>
      emptySteps.includes(key) ? `step ${key} has no ${isForm(type) ? 'usable formHtml' : 'defaultPayload'}` : [],
    );
    const generated = runsScripts ? [] : own.filter(({ key }) => generatedSteps.includes(key));
    return generated.length > 0 ? [...lacks, `scripts make ${count(generated.length, 'payload')} of ${role}`] : lacks;
  }
  const lacks = own.flatMap(({ key, type, payload, form }) => {
    if (isForm(type)) return form?.fields.length ? [] : `step ${key} has no form.fields`;
    return payload ? [] : `step ${key} has no payload template`;
  });
  const keys = allSteps(flow).map(({ key }) => key);
  return new Set(keys).size < keys.length ? [...lacks, 'two steps have the same key'] : lacks;
}

export function rolesOf(flow: Outline): { plays: string[]; plays_with_scripts: string[] } {
  const playable = (played: Outline): string[] =>
    partiesOf(flow).filter((party) => lacksToPlay(played, party).length === 0);
  const plays = playable(flow);
  return { plays, plays_with_scripts: playable(withScripts(flow, true)).filter((party) => !plays.includes(party)) };
}

export function assertPlayable(flow: Outline, role: string): void {
  const lacks = lacksToPlay(flow, role);
  if (lacks.length === 0) return;
  const hint = rolesOf(flow).plays_with_scripts.includes(role) ? SCRIPTS_HINT : 'add them to the definition';
  throw new ConferError(
    'validation_error',
    `Confer cannot play ${role} in ${flow.id}: ${lacks.slice(0, 20).join('; ')}`,
    { hint },
  );
}

/** Faults in the parts of a definition that only a run uses. */
export function templateFaults(flow: Flow): Fault[] {
  const steps = allSteps(flow);
  const forms = steps.filter(({ type }) => isForm(type)).map(({ key }) => key);
  const saved = new Set([...forms, ...steps.flatMap(({ save = {} }) => Object.keys(save).map(savedName))]);
  const faults: Fault[] = [];
  const fault = (path: Fault['path'], message: string, severity: Fault['severity'] = 'error'): number =>
    faults.push({ severity, path, message });

  function checkTemplate(template: unknown, at: Fault['path']): void {
    for (const { name, path } of referencesIn(template)) {
      const [scope = '', key = ''] = name.split('.');
      const where = [...at, ...path];
      if (!SCOPES.includes(scope)) fault(where, `{{${name}}} must start with one of ${SCOPES.join(', ')}`);
      else if (scope === 'forms' && !forms.includes(key)) fault(where, `no form step has the key "${key}"`);
      else if (/^(saved|all)$/.test(scope) && !saved.has(key) && !/^(latestMessage_id|formData)$|(Id|Uri)$/.test(key)) {
        fault(where, `no step saves "${key}"`, 'warning');
      }
    }
  }

  checkTemplate(flow.base, ['base']);
  for (const list of ['sequence', 'extraSequence'] as const) {
    for (const [index, { payload, form, schema, save = {} }] of flow[list].entries()) {
      checkTemplate(payload, [list, index, 'payload']);
      checkTemplate(form?.answers, [list, index, 'form', 'answers']);
      const cause = schema && schemaFault(schema);
      if (cause) fault([list, index, 'schema'], `is not a usable JSON Schema: ${cause}`);
      for (const [name, path] of Object.entries(save)) {
        try {
          matchesOf({}, path);
        } catch (error) {
          fault([list, index, 'save', name], messageOf(error));
        }
      }
    }
  }
  return faults;
}

export function savedName(key: string): string {
  return key.replace(/^APPEND#/, '');
}
