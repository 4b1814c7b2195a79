import { isTooDeep, MAX_NESTING } from '@confer/host';
import { ConferError, type ValidatePayloadInput, type ValidatePayloadOutput, type Verdict } from '@confer/protocol';
import { flowFor } from './catalog/describe.js';
import { entriesIn, loadCatalog } from './catalog/load.js';
import { allSteps } from './catalog/runnable.js';
import { noSchemaVerdict, verdictOnStep } from './checks/verdict.js';
import type { FlowContext } from './context.js';
import { transact, withEvents } from './journal/transact.js';
import { textAt } from './payload/paths.js';

/** A payload is valid if any step of its action takes it. */
export async function validatePayload(
  context: FlowContext,
  input: ValidatePayloadInput,
): Promise<ValidatePayloadOutput> {
  const { session_id, payload } = input;
  if (isTooDeep(payload)) {
    throw new ConferError('validation_error', `a payload may be nested at most ${MAX_NESTING} levels deep`);
  }
  const result = await transact(context, session_id, (session) => {
    const path = session.profile.envelope.action;
    const action = input.action ?? textAt(payload, path);
    if (!action) throw new ConferError('validation_error', `the payload has no ${path}`, { hint: 'name the action' });
    const listed = entriesIn(loadCatalog(context), session.view.build).map(({ flow }) => flow);
    const pinned = [...session.runs.values()].map(({ flow }) => flow);
    const having = [...pinned, ...listed].filter((flow) => allSteps(flow).some(({ type }) => type === action));
    const mode = context.config.flows.validation;
    const verdicts: Verdict[] = [];
    for (const id of input.flow_id ? [input.flow_id] : new Set(having.map((flow) => flow.id))) {
      const flow = flowFor(context, session, id);
      const steps = allSteps(flow).filter(({ type, schema }) => type === action && (schema || flow.published));
      verdicts.push(...steps.map((step) => verdictOnStep(flow, step, payload, mode)));
      if (verdicts.some(({ status }) => status === 'valid')) break;
    }
    const verdict = verdicts.find(({ status }) => status === 'valid') ?? verdicts[0] ?? noSchemaVerdict();
    return { ...verdict, action };
  });
  return withEvents(context, session_id, result);
}
