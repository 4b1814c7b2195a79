// All the checks of a call that is due. They are made once, when it comes, and the journal keeps what they found.
import { shorten, valueAt } from '@confer/host';
import type { Step } from '@confer/protocol';
import type { FlowContext } from '../context.js';
import type { Located } from '../journal/session.js';
import { acceptedCalls, isBeckn } from '../payload/parties.js';
import { textAt } from '../payload/paths.js';
import { asText } from '../payload/template.js';
import { publishedStep } from '../published/flow.js';
import { publishedPayload } from '../published/payload.js';
import { demoInputs } from '../published/samples.js';
import type { Call } from '../receiver/call.js';
import { runStepScript } from '../scripts/steps.js';
import { changedFields, foreignUri, lackingFields } from './context.js';
import { isParticipantsFault, type Problem, scriptProblem } from './problems.js';
import { hasMessage, sampleProblems, schemaProblems } from './schema.js';
import { type Earlier, timeProblems } from './times.js';

export interface Due {
  step: Step;
  /** It is a further reply to a search, whose step is complete. */
  isFurtherReply: boolean;
}

export async function checkCall(context: FlowContext, located: Located, call: Call, due: Due): Promise<Problem[]> {
  if (context.config.flows.validation === 'off') return [];
  const ofBeckn = isBeckn(located.run.flow.profile) ? becknProblems(context, located, call, due) : [];
  const failedPaths = new Set(ofBeckn.filter(isParticipantsFault).map(({ json_path: path }) => path));
  const ofSchema = await checkAgainstSchema(context, located, call, due.step);
  // One fault is one finding, so the schema's word on a path that has failed is left out.
  return [
    ...ofBeckn,
    ...ofSchema.filter(({ json_path: path }) => !failedPaths.has(path)),
    ...(await validatorProblems(context, located, call, due.step)),
  ];
}

async function checkAgainstSchema(context: FlowContext, located: Located, call: Call, step: Step): Promise<Problem[]> {
  const { flow } = located.run;
  // In a demo the other side's payloads come from the definition too.
  if (located.session.opened.isDemo && flow.published) return sampleProblems(flow, step, call.payload);
  const problems = schemaProblems(flow, step, call.payload);
  const isGenerated = flow.published?.runsScripts && flow.published.generatedSteps.includes(step.key);
  if (!isGenerated || !problems.some(isParticipantsFault)) return problems;

  // A scripted step's real sample is what its script makes, and that too may break the schema.
  const { transactionId, messageId } = call;
  const made = await publishedPayload(context, located, step, { transactionId, messageId }, demoInputs(step));
  return 'payload' in made ? schemaProblems(flow, step, call.payload, made.payload) : problems;
}

function becknProblems(context: FlowContext, located: Located, call: Call, due: Due): Problem[] {
  const { session, run } = located;
  const { payload, action } = call;
  return [
    ...errorProblems(located, payload, due.step),
    ...lackingFields(payload, action, run.flow.published && session.view.build.version),
    ...changedFields(context, located, payload, due.isFurtherReply),
    ...timeProblems(payload, Date.parse(session.at), earlierCalls(located, call, due)),
    ...(due.isFurtherReply ? [] : foreignUri(located, payload)),
  ];
}

/** Some flows are about an error, and their step has one too. */
function errorProblems({ run: { flow } }: Located, payload: unknown, step: Step): Problem[] {
  const error = valueAt(payload, ['error']);
  const expected = (publishedStep(flow, step.key)?.sample ?? step.payload)?.error;
  if (!error || expected) return [];
  const said = shorten(asText(error), 300);
  if (hasMessage(payload)) {
    return [{ code: 'ERROR_REPLY', json_path: '$.error', message: `comes with the message: ${said}`, fails: false }];
  }
  return [{ code: 'ERROR_REPLY', json_path: '$.error', message: `stands in place of a message: ${said}` }];
}

function earlierCalls({ run, attempt }: Located, call: Call, { step, isFurtherReply }: Due): Earlier {
  const calls = acceptedCalls(attempt);
  const inThread = calls.filter(({ messageId }) => messageId === call.messageId);
  const request = inThread.findLast(
    ({ direction, action }) => direction === 'outbound' && call.action === `on_${action}`,
  );
  // Later news, as of an order's state, may go under the same id and has no deadline.
  const isAnswered = inThread.some(({ action, seq }) => action === call.action && seq > (request?.seq ?? 0));
  const isAwaited = isFurtherReply || (!step.unsolicited && !isAnswered);
  // Side-channel calls may cross the main steps, so they are in no order with them.
  const sideActions = new Set(run.flow.extraSequence.map(({ type }) => type));
  const lastMain = calls.findLast(({ action, facts }) => facts && !sideActions.has(action));
  const previous = isFurtherReply || sideActions.has(call.action) ? request : lastMain;
  return { request: isAwaited ? request : undefined, previous };
}

async function validatorProblems(
  context: FlowContext,
  located: Located,
  { payload }: Call,
  step: Step,
): Promise<Problem[]> {
  const result = await runStepScript(context, located, step, 'validate', { payload });
  if (!result) return [];
  if ('failure' in result) return [{ ...scriptProblem('validate', step, result), fails: true }];
  const valid = valueAt(result.value, ['valid']);
  if (valid === undefined) return [scriptProblem('validate', step, { failure: 'it gave no verdict', hitLimit: true })];
  if (valid) return [];
  const message = textAt(result.value, 'description') ?? "the flow's validator refused it";
  return [{ code: 'SCRIPT_REFUSED', json_path: '$', message, ownCode: asText(valueAt(result.value, ['code'])) }];
}
