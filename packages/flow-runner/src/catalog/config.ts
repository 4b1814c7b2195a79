import type { AboutFlow, FlowConfig, Step } from '@confer/protocol';
import type { FlowContext } from '../context.js';
import { transact } from '../journal/transact.js';
import { inputNamesOf } from '../payload/inputs.js';
import { type PublishedStep, publishedStep } from '../published/flow.js';
import { flowFor } from './describe.js';
import { buildOf } from './load.js';
import { allSteps } from './runnable.js';

/** What a flow's payloads are made from, without any of its code. */
export function describeFlowConfig(context: FlowContext, { session_id, flow_id }: AboutFlow): Promise<FlowConfig> {
  return transact(context, session_id, (session) => {
    const flow = flowFor(context, session, flow_id);
    const { domain, version, usecase } = buildOf(flow);
    const all = allSteps(flow);
    const steps = all.map((step) => {
      const own = publishedStep(flow, step.key);
      const request = own ? own.request : all.find(({ pair }) => pair === step.key)?.key;
      return {
        action_id: step.key,
        api: step.type,
        owner: step.owner,
        actor: step.owner === session.view.mock_role ? ('mock' as const) : ('np' as const),
        response_for: request ?? null,
        unsolicited: step.unsolicited ?? false,
        ...(own?.about ?? aboutOwnStep(step)),
      };
    });
    const generated = flow.published?.generatedSteps ?? [];
    return {
      flow_id,
      meta: { domain, version, use_case_id: usecase },
      helper_lib_bytes: 0,
      validation_lib_bytes: 0,
      total_bytes: Buffer.byteLength(JSON.stringify(flow)),
      ...flow.published?.about,
      step_count: steps.length,
      steps,
      cache_key: [domain, version, usecase, flow_id].join('::'),
      needs_scripts: steps.some(({ actor, action_id: key }) => actor === 'mock' && generated.includes(key)),
      runs_scripts: flow.published?.runsScripts ?? false,
    };
  });
}

function aboutOwnStep(step: Step): PublishedStep['about'] {
  const parts = {
    default_payload: Boolean(step.payload),
    save_data: Boolean(step.save),
    form_html: Boolean(step.form),
  };
  return {
    has: { generate: false, validate: false, requirements: false, ...parts },
    input_names: inputNamesOf(step),
    examples_count: 0,
  };
}
