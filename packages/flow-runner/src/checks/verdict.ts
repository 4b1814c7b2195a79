import type { Step, Verdict } from '@confer/protocol';
import { buildOf } from '../catalog/load.js';
import { verdictOn } from '../payload/validation.js';
import type { PlayableFlow } from '../published/flow.js';
import { lackingFields } from './context.js';
import type { Problem } from './problems.js';
import { schemaProblems } from './schema.js';

const MAX_FINDINGS = 20;

/** What can be said of a payload outside any run. */
export function verdictOnStep(flow: PlayableFlow, step: Step, payload: unknown, mode: string): Verdict {
  if (!flow.published || mode === 'off') return verdictOn(payload, flow.published ? {} : step.schema, mode);
  const ofSchema = schemaProblems(flow, step, payload);
  const unavailable = ofSchema.find(({ code }) => code === 'SCHEMA_UNAVAILABLE');
  const inLayer = (layer: 'L0' | 'context', problems: Problem[]): Verdict['findings'] =>
    problems
      .filter(({ source }) => source !== 'definition')
      .map(({ code, json_path, message }) => ({ layer, code, json_path, message }));
  const findings = [
    ...inLayer('L0', ofSchema),
    ...inLayer('context', lackingFields(payload, step.type, buildOf(flow).version)),
  ];
  const otherwise = unavailable ? 'unavailable' : 'valid';
  return {
    status: findings.length > 0 ? 'invalid' : otherwise,
    findings: findings.slice(0, MAX_FINDINGS),
    ...(findings.length > MAX_FINDINGS && { more_findings: findings.length - MAX_FINDINGS }),
    checked: unavailable ? ['context'] : ['L0', 'context'],
    unchecked: [
      ...(unavailable ? [{ layer: 'L0' as const, reason: unavailable.message }] : []),
      ...(['L1', 'L2'] as const).map((layer) => ({ layer, reason: "a build's further rules are not checked" })),
    ],
  };
}
