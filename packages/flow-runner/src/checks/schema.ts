// Many of ONDC's sample payloads break their own build's schema. A participant is not failed for doing as the sample does.
import { count, isObject, type JsonObject, messageOf, valueAt } from '@confer/host';
import { ConferError, type Step } from '@confer/protocol';
import { type SchemaError, stepSchemaErrors } from '../payload/validation.js';
import { apiErrors } from '../published/api.js';
import { type PlayableFlow, publishedStep } from '../published/flow.js';
import { isParticipantsFault, type Problem } from './problems.js';

const CODE = 'SCHEMA_VIOLATION';

/** For a payload of the participant's. `generated` is what the step's script would have sent in its place. */
export function schemaProblems(flow: PlayableFlow, step: Step, payload: unknown, generated?: JsonObject): Problem[] {
  const samples = [publishedStep(flow, step.key)?.sample, generated].filter((sample) => sample !== undefined);
  const problems = violations(flow, step, payload, samples);
  const isMessageAtFault = problems.some(
    (problem) => isParticipantsFault(problem) && problem.json_path.startsWith('$.message'),
  );
  return isMessageAtFault ? problems : [...problems, ...lackingMessage(payload, samples)];
}

/** Since a callback may have an error in its place, ONDC's schemas do not require a message. */
function lackingMessage(payload: unknown, samples: readonly JsonObject[]): Problem[] {
  if (samples.length === 0 || hasMessage(payload) || valueAt(payload, ['error'])) return [];
  const isEmpty = isObject(valueAt(payload, ['message']));
  const isLike = (sample: JsonObject): boolean => (isEmpty ? !hasMessage(sample) : !sample.message && !sample.error);
  if (samples.every(isLike)) return [];
  const message = isEmpty ? 'is empty' : 'is required, unless there is an error in its place';
  return [{ code: 'MESSAGE_MISSING', json_path: '$.message', message }];
}

function violations(flow: PlayableFlow, step: Step, payload: unknown, samples: readonly JsonObject[]): Problem[] {
  const errors = errorsIn(flow, step, payload);
  if (!Array.isArray(errors)) return [errors];
  if (errors.length === 0) return [];
  const excusedKinds = new Set(samples.flatMap((sample) => faultsOfSample(flow, step, sample)));
  const excused = errors.filter(({ kind }) => excusedKinds.has(kind));
  const own = errors.filter(({ kind }) => !excusedKinds.has(kind));
  return [
    ...own.map(({ json_path, message }) => ({ code: CODE, json_path, message })),
    ...asOneWarning(excused, "; the flow's own sample has this too"),
  ];
}

/** For a payload that Confer made from the definition. */
export function sampleProblems(flow: PlayableFlow, step: Step, payload: unknown): Problem[] {
  const errors = errorsIn(flow, step, payload);
  return Array.isArray(errors) ? asOneWarning(errors, '') : [];
}

export function hasMessage(payload: unknown): boolean {
  const message = valueAt(payload, ['message']);
  return isObject(message) && Object.keys(message).length > 0;
}

function errorsIn({ published }: PlayableFlow, step: Step, payload: unknown): SchemaError[] | Problem {
  if (!published) return step.schema ? stepSchemaErrors(payload, step.schema) : [];
  const unchecked = (message: string): Problem => ({
    code: 'SCHEMA_UNAVAILABLE',
    json_path: '$',
    message,
    source: 'definition',
  });
  try {
    return (
      (published.api && apiErrors(published.api, step.type, payload)) ??
      unchecked(`the build has no schema for ${step.type}`)
    );
  } catch (error) {
    if (ConferError.is(error)) throw error;
    // The validator cannot write the path of a field whose name is not valid Unicode.
    if (error instanceof URIError) {
      return [{ json_path: '$', message: 'has a field whose name is not valid text', kind: '' }];
    }
    return unchecked(`the build's schema for ${step.type} cannot be used: ${messageOf(error).split('\n')[0]}`);
  }
}

/** A sample with an empty message is a placeholder, and excuses nothing but its context. */
function faultsOfSample(flow: PlayableFlow, step: Step, sample: JsonObject): string[] {
  const errors = errorsIn(flow, step, sample);
  if (!Array.isArray(errors)) return [];
  const isReal = hasMessage(sample) || sample.error !== undefined;
  return errors.filter(({ json_path: path }) => isReal || path.startsWith('$.context.')).map(({ kind }) => kind);
}

function asOneWarning([first, ...others]: readonly SchemaError[], note: string): Problem[] {
  if (!first) return [];
  const more = others.length > 0 ? ` (and ${count(others.length, 'more fault')})` : '';
  return [{ code: CODE, json_path: first.json_path, message: `${first.message}${more}${note}`, source: 'definition' }];
}
