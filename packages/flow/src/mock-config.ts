// ONDC publishes each flow as a mock config, whose steps carry scripts. Only its outline is taken.
import { isObject, type JsonObject, valueAt } from '@confer/host/pure';

const STEP_FIELDS: Record<string, string> = { key: 'action_id', type: 'api', input: 'mock' };

export function isMockConfig(definition: JsonObject): boolean {
  return isObject(definition.meta) && Array.isArray(definition.steps) && definition.sequence === undefined;
}

export function fromMockConfig({ meta, steps }: JsonObject): JsonObject {
  const { flowId, description, domain, version, use_case_id: usecase } = meta as JsonObject;
  const outlines = (steps as unknown[]).map((step) => (isObject(step) ? step : {}));
  const replies = new Map(outlines.toReversed().map((step) => [step.responseFor, step.action_id]));
  return {
    id: flowId,
    description,
    build: domain && version ? { domain, version: String(version), usecase: usecase || 'default' } : undefined,
    sequence: outlines.map((step) => ({
      key: step.action_id,
      type: step.api,
      owner: step.owner,
      pair: step.action_id && replies.get(step.action_id),
      unsolicited: step.unsolicited,
      description: step.description,
      repeat: step.repeatCount,
      input: inputOf(valueAt(step, ['mock', 'inputs'])),
    })),
  };
}

/** From a place in the converted definition to that in the mock config. */
export function mockConfigPath([first, index, field]: (string | number)[]): (string | number)[] {
  if (first !== 'sequence') return first === 'id' ? ['meta', 'flowId'] : ['meta'];
  const inStep = field === undefined ? [] : [STEP_FIELDS[field] ?? field];
  return index === undefined ? ['steps'] : ['steps', index, ...inStep];
}

function inputOf(inputs: unknown): unknown {
  if (!isObject(inputs)) return undefined;
  const { id = 'inputs', jsonSchema: schema, sampleData, oldInputs } = inputs;
  return schema ? [{ name: id, schema, sampleData }] : oldInputs;
}
