// A published step's payload is its sample, in this run's context and with the caller's inputs, or what its script makes of that.
import { isObject, type JsonObject, valueAt } from '@confer/host';
import type { Step } from '@confer/protocol';
import { failureMessage, type Problem, scriptProblem } from '../checks/problems.js';
import type { FlowContext } from '../context.js';
import type { Located } from '../journal/session.js';
import type { Ids } from '../payload/build.js';
import { acceptedCalls, addressOf, knownIdOf } from '../payload/parties.js';
import { placesOf, setAt, textAt } from '../payload/paths.js';
import { formUrl } from '../receiver/urls.js';
import { runStepScript } from '../scripts/steps.js';
import { type PublishedStep, publishedStep } from './flow.js';
import { writeFormUrls } from './forms.js';
import { CITY_INPUT, writeInputs } from './inputs.js';

const DEFAULT_TTL = 'PT30S';
const COUNTRY = 'IND';
const ANY_CITY = '*';

export type Made = { payload: JsonObject; problems: Problem[] } | { failure: string };

export function isCoreOne(version: string): boolean {
  return /^[01](\.|$)/.test(version);
}

export async function publishedPayload(
  context: FlowContext,
  located: Located,
  step: Step,
  ids: Ids,
  inputs: JsonObject,
): Promise<Made> {
  const { session, run } = located;
  const own = publishedStep(run.flow, step.key) as PublishedStep;
  const fresh = contextOf(context, located, step, ids, inputs);
  const { context: _, ...rest } = structuredClone(own.sample);
  let payload: JsonObject = { context: structuredClone(fresh), ...rest };
  const problems = writeInputs(payload, own, inputs).map(({ name, path }): Problem => {
    return {
      code: 'INPUT_UNUSED',
      json_path: path,
      message: `the payload has no such place for the input ${name}`,
      source: 'definition',
    };
  });
  problems.push(...(await unmetRequirements(context, located, step, { payload, inputs })));

  const generated = await runStepScript(context, located, step, 'generate', { payload, inputs });
  if (generated && 'failure' in generated) return { failure: failureMessage('generate', step, generated.failure) };
  if (generated && !isObject(generated.value)) {
    return { failure: failureMessage('generate', step, 'it gave no payload') };
  }
  if (generated) payload = generated.value as JsonObject;
  else writeSubmissionId(payload, located);

  payload.context = restored(payload.context, fresh, fixedFields(context, located, own));
  writeFormUrls(payload, run.flow, step, (form) => formUrl(session, form.key, ids.transactionId));
  return { payload, problems };
}

function contextOf(context: FlowContext, located: Located, step: Step, ids: Ids, inputs: JsonObject): JsonObject {
  const { domain, version } = located.session.view.build;
  const city = cityOf(located, inputs);
  const place = isCoreOne(version)
    ? { country: COUNTRY, city, core_version: version }
    : { location: { country: { code: COUNTRY }, city: { code: city } }, version };
  const bap = addressOf(context, located, 'BAP');
  const bpp = addressOf(context, located, 'BPP');
  return {
    domain,
    action: step.type,
    ...place,
    bap_id: bap.id,
    bap_uri: bap.uri,
    // A search is for any seller.
    ...(step.type !== 'search' && { bpp_id: bpp.id, bpp_uri: bpp.uri }),
    transaction_id: ids.transactionId,
    message_id: ids.messageId,
    timestamp: context.now().toISOString(),
    ttl: textAt(publishedStep(located.run.flow, step.key)?.sample, 'context.ttl') ?? DEFAULT_TTL,
  };
}

/** The buyer chooses the city, and the seller repeats it. */
function cityOf({ session, attempt }: Located, inputs: JsonObject): string {
  const { city, mock_role: role } = session.view;
  const latest = acceptedCalls(attempt).findLast(({ facts }) => facts?.city)?.facts?.city;
  const chosen = city ?? textAt(inputs, CITY_INPUT);
  return (role === 'BAP' ? (chosen ?? latest) : (latest ?? chosen)) ?? ANY_CITY;
}

/** The fields of the context that tie a call to its run, and that neither an input nor a script may change. */
function fixedFields(context: FlowContext, located: Located, { request }: PublishedStep): string[] {
  const { mock_role: ours, np } = located.session.view;
  const parties = knownIdOf(context, located, np.type) ? [ours, np.type] : [ours];
  const addresses = parties.flatMap((party) => [`${party.toLowerCase()}_id`, `${party.toLowerCase()}_uri`]);
  return ['action', 'transaction_id', ...(request ? ['message_id'] : []), ...addresses];
}

function restored(made: unknown, fresh: JsonObject, fixed: readonly string[]): JsonObject {
  const spoilt = Object.entries(fresh).filter(
    ([name, value]) => fixed.includes(name) || typeof valueAt(made, [name]) !== typeof value,
  );
  return { ...(isObject(made) && made), ...Object.fromEntries(spoilt) };
}

function writeSubmissionId(payload: JsonObject, { attempt }: Located): void {
  const form = attempt.log.findLast((logged) => logged.entryType === 'FORM');
  if (!form?.submissionId) return;
  for (const place of placesOf(payload, '$..form_response.submission_id')) setAt(payload, place, form.submissionId);
}

/** Many published requirements ask for data that no step saves, so none of them stops a send. */
async function unmetRequirements(
  context: FlowContext,
  located: Located,
  step: Step,
  given: { payload: JsonObject; inputs: JsonObject },
): Promise<Problem[]> {
  const result = await runStepScript(context, located, step, 'requirements', given);
  if (!result) return [];
  if ('failure' in result) return [scriptProblem('requirements', step, result)];
  if (valueAt(result.value, ['valid'])) return [];
  const message = textAt(result.value, 'description') ?? 'its requirements are not met';
  return [{ code: 'REQUIREMENTS_UNMET', json_path: '$', message, source: 'definition' }];
}
