// Faults in the parts of a definition that only a run uses: its templates, schemas and saves.
import { type Fault, isForm } from '@confer/flow';
import { messageOf } from '@confer/host';
import type { Flow, Step } from '@confer/protocol';
import { matchesOf, type Path } from '../payload/paths.js';
import { referencesIn, SCOPES, savedName } from '../payload/template.js';
import { schemaFault } from '../payload/validation.js';
import { allSteps } from './runnable.js';

/** What every run saves by itself: the latest message id, the forms' answers, and each party's id and URI. */
const ALWAYS_SAVED = /^(latestMessage_id|formData)$|(Id|Uri)$/;

/** What a flow's templates may refer to. */
interface Names {
  forms: Set<string>;
  saved: Set<string>;
}

export function templateFaults(flow: Flow): Fault[] {
  const steps = allSteps(flow);
  const forms = steps.filter(({ type }) => isForm(type)).map(({ key }) => key);
  const saves = steps.flatMap(({ save = {} }) => Object.keys(save).map(savedName));
  const names = { forms: new Set(forms), saved: new Set([...forms, ...saves]) };
  return [
    ...referenceFaults(flow.base, ['base'], names),
    ...flow.sequence.flatMap((step, index) => stepFaults(step, ['sequence', index], names)),
    ...flow.extraSequence.flatMap((step, index) => stepFaults(step, ['extraSequence', index], names)),
  ];
}

function stepFaults({ payload, form, schema, save = {} }: Step, at: Path, names: Names): Fault[] {
  const faults = [
    ...referenceFaults(payload, [...at, 'payload'], names),
    ...referenceFaults(form?.answers, [...at, 'form', 'answers'], names),
  ];
  const cause = schema && schemaFault(schema);
  if (cause) {
    faults.push({ severity: 'error', path: [...at, 'schema'], message: `is not a usable JSON Schema: ${cause}` });
  }
  for (const [name, jsonPath] of Object.entries(save)) {
    try {
      matchesOf({}, jsonPath);
    } catch (error) {
      faults.push({ severity: 'error', path: [...at, 'save', name], message: messageOf(error) });
    }
  }
  return faults;
}

function referenceFaults(template: unknown, at: Path, { forms, saved }: Names): Fault[] {
  return referencesIn(template).flatMap((reference): Fault | [] => {
    const [scope = '', key = ''] = reference.name.split('.');
    const path = [...at, ...reference.path];
    if (!SCOPES.includes(scope)) {
      return { severity: 'error', path, message: `{{${reference.name}}} must start with one of ${SCOPES.join(', ')}` };
    }
    if (scope === 'forms' && !forms.has(key)) {
      return { severity: 'error', path, message: `no form step has the key "${key}"` };
    }
    const readsSaved = scope === 'saved' || scope === 'all';
    if (readsSaved && !saved.has(key) && !ALWAYS_SAVED.test(key)) {
      return { severity: 'warning', path, message: `no step saves "${key}"` };
    }
    return [];
  });
}
