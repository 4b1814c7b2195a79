// What can be said of a payload outside any run. The layers are ONDC's: L0 is the schema, L1 and L2 are further rules.
import { type JsonObject, shorten } from '@confer/host';
import type { Step, Verdict } from '@confer/protocol';
import { buildOf } from '../catalog/load.js';
import { limits } from '../limits.js';
import { errorsIn, pathOf, wordingOf } from '../payload/validation.js';
import type { PlayableFlow } from '../published/flow.js';
import { lackingFields } from './context.js';
import type { Problem } from './problems.js';
import { schemaProblems } from './schema.js';

const BEYOND_SCHEMA = (['L1', 'context', 'L2'] as const).map((layer) => ({
  layer,
  reason: 'only JSON Schema is checked',
}));

export function verdictOnStep(flow: PlayableFlow, step: Step, payload: unknown, mode: string): Verdict {
  if (!step.schema && !flow.published) return noSchemaVerdict();
  if (mode === 'off') return unavailable('flows.validation is off');
  return step.schema ? verdictBySchema(payload, step.schema) : verdictByBuild(flow, step, payload);
}

export function noSchemaVerdict(): Verdict {
  return unavailable('the step has no schema');
}

function unavailable(reason: string): Verdict {
  return { status: 'unavailable', findings: [], checked: [], unchecked: [{ layer: 'L0', reason }, ...BEYOND_SCHEMA] };
}

function verdictBySchema(payload: unknown, schema: JsonObject): Verdict {
  const findings = errorsIn(payload, schema).map((error) => {
    const steps = pathOf(error).map((name) => (/^\d+$/.test(name) ? `[${name}]` : `.${name}`));
    const json_path = shorten(`$${steps.join('')}`, 300);
    return { layer: 'L0' as const, code: 'VALIDATION_ERROR', json_path, message: wordingOf(error) };
  });
  const status = findings.length > 0 ? 'invalid' : 'valid';
  return { status, ...firstFindings(findings), checked: ['L0'], unchecked: [...BEYOND_SCHEMA] };
}

function verdictByBuild(flow: PlayableFlow, step: Step, payload: unknown): Verdict {
  const ofSchema = schemaProblems(flow, step, payload);
  const ofContext = lackingFields(payload, step.type, buildOf(flow).version);
  const findings = [...inLayer('L0', ofSchema), ...inLayer('context', ofContext)];
  const noSchema = ofSchema.find(({ code }) => code === 'SCHEMA_UNAVAILABLE');
  const otherwise = noSchema ? 'unavailable' : 'valid';
  return {
    status: findings.length > 0 ? 'invalid' : otherwise,
    ...firstFindings(findings),
    checked: noSchema ? ['context'] : ['L0', 'context'],
    unchecked: [
      ...(noSchema ? [{ layer: 'L0' as const, reason: noSchema.message }] : []),
      ...(['L1', 'L2'] as const).map((layer) => ({ layer, reason: "a build's further rules are not checked" })),
    ],
  };
}

function inLayer(layer: 'L0' | 'context', problems: Problem[]): Verdict['findings'] {
  return problems
    .filter(({ source }) => source !== 'definition')
    .map(({ code, json_path, message }) => ({ layer, code, json_path, message }));
}

function firstFindings(findings: Verdict['findings']): Pick<Verdict, 'findings' | 'more_findings'> {
  const more = findings.length - limits.findingsPerCall;
  return { findings: findings.slice(0, limits.findingsPerCall), ...(more > 0 && { more_findings: more }) };
}
