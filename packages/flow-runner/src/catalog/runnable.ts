import { type Fault, isForm } from '@confer/flow';
import { messageOf } from '@confer/host';
import type { Flow, Step } from '@confer/protocol';
import { matchesOf } from '../payload/paths.js';
import { referencesIn, SCOPES } from '../payload/template.js';
import { schemaFault } from '../payload/validation.js';

export function allSteps(flow: Flow): Step[] {
  return [...flow.sequence, ...flow.extraSequence];
}

/** What Confer lacks to play a party. */
export function lacksToPlay(flow: Flow, role: string): string[] {
  const lacks = allSteps(flow).flatMap(({ key, type, owner, payload, form }) => {
    if (owner !== role) return [];
    if (isForm(type)) return form?.fields.length ? [] : `step ${key} has no form.fields`;
    return payload ? [] : `step ${key} has no payload template`;
  });
  const keys = allSteps(flow).map(({ key }) => key);
  return new Set(keys).size < keys.length ? [...lacks, 'two steps have the same key'] : lacks;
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
