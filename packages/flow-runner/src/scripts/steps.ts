// Calls a step's scripts as ONDC's own runner does.
import type { JsonObject } from '@confer/host';
import type { Step } from '@confer/protocol';
import type { FlowContext } from '../context.js';
import { businessData } from '../journal/attempt.js';
import type { Located } from '../journal/session.js';
import { addressOf } from '../payload/parties.js';
import { textAt } from '../payload/paths.js';
import { type PublishedStep, publishedStep } from '../published/flow.js';
import { runScript, type ScriptResult } from './sandbox.js';

type Script = keyof PublishedStep['scripts'];

const FUNCTIONS: Record<Script, string[]> = {
  generate: ['generate'],
  validate: ['validate'],
  // Many published configs have the second spelling.
  requirements: ['meetsRequirements', 'meetRequirements'],
};

/** Undefined where the step has no such script, or scripts may not run. */
export async function runStepScript(
  context: FlowContext,
  located: Located,
  step: Step,
  script: Script,
  { payload, inputs }: { payload?: unknown; inputs?: JsonObject },
): Promise<ScriptResult | undefined> {
  const { flow } = located.run;
  const own = publishedStep(flow, step.key)?.scripts[script];
  if (!own || !flow.published?.runsScripts) return undefined;
  const source = script === 'generate' ? `${flow.published.helpers}\n${own}` : own;
  const transactionId = textAt(payload, 'context.transaction_id') ?? located.attempt.transactionId;
  const session = sessionData(context, located, transactionId, inputs);
  const runWith = (data: JsonObject): Promise<ScriptResult> =>
    runScript(context, {
      source,
      names: FUNCTIONS[script],
      args: script === 'requirements' ? [data] : [payload, data],
    });

  const result = await runWith(session);
  // With no inputs, some generators need `user_inputs` to be absent, and others read it without looking.
  const mayNeedInputs = script === 'generate' && step.input && !session.user_inputs;
  if (mayNeedInputs && 'failure' in result && !result.hitLimit) return runWith({ ...session, user_inputs: {} });
  return result;
}

function sessionData(
  context: FlowContext,
  located: Located,
  transactionId: string | undefined,
  inputs: JsonObject = {},
): JsonObject {
  const { session, run, attempt } = located;
  const forms = attempt.log.filter((logged) => logged.entryType === 'FORM');
  const nameOf = (key: string): string => publishedStep(run.flow, key)?.actionId ?? key;
  const formData = Object.fromEntries(forms.map(({ formId, fields }) => [nameOf(formId), fields ?? {}]));
  const bap = addressOf(context, located, 'BAP');
  const bpp = addressOf(context, located, 'BPP');
  return {
    flow_id: run.flow.id,
    session_id: session.view.session_id,
    ...businessData(attempt),
    ...Object.fromEntries(forms.map(({ formId, submissionId }) => [nameOf(formId), submissionId])),
    bapId: [bap.id],
    bapUri: [bap.uri],
    bppId: [bpp.id],
    bppUri: [bpp.uri],
    transaction_id: transactionId,
    transactionId: [transactionId],
    sessionId: session.view.session_id,
    mockBaseUrl: session.opened.baseUrl,
    subscriberUrl: session.view.np.subscriber_url,
    formData,
    form_data: formData,
    ...(Object.keys(inputs).length > 0 && { user_inputs: inputs }),
  };
}
