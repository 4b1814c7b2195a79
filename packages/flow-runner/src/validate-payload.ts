import { isTooDeep, MAX_NESTING } from '@confer/host';
import type { ValidatePayloadInput, ValidatePayloadOutput } from '@confer/protocol';
import { ConferError, type Verdict } from '@confer/protocol';
import { flowFor } from './catalog/describe.js';
import { flowsIn, loadCatalog } from './catalog/load.js';
import { allSteps } from './catalog/runnable.js';
import type { FlowContext } from './context.js';
import { transact, withEvents } from './journal/transact.js';
import { textAt } from './payload/paths.js';
import { verdictOn } from './payload/validation.js';

/** A payload is valid if any step of its action takes it. */
export async function validatePayload(
  context: FlowContext,
  input: ValidatePayloadInput,
): Promise<ValidatePayloadOutput> {
  const { session_id, payload } = input;
  if (isTooDeep(payload))
    throw new ConferError('validation_error', `a payload may be nested at most ${MAX_NESTING} levels deep`);
  const result = await transact(context, session_id, (session) => {
    const path = session.profile.envelope.action;
    const action = input.action ?? textAt(payload, path);
    if (!action) throw new ConferError('validation_error', `the payload has no ${path}`, { hint: 'name the action' });
    const ids = new Set([
      ...session.runs.keys(),
      ...flowsIn(loadCatalog(context), session.view.build).map(({ id }) => id),
    ]);
    const steps = (input.flow_id ? [input.flow_id] : [...ids]).flatMap((id) => allSteps(flowFor(context, session, id)));
    const mode = context.config.flows.validation;
    const verdicts = steps.flatMap(({ type, schema }) =>
      type === action && schema ? verdictOn(payload, schema, mode) : [],
    );
    const verdict: Verdict =
      verdicts.find(({ status }) => status === 'valid') ?? verdicts[0] ?? verdictOn(payload, undefined, mode);
    return { ...verdict, action };
  });
  return withEvents(context, session_id, result);
}
