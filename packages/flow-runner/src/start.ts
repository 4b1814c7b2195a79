import { count } from '@confer/host';
import { type AboutFlow, ConferError, type StartedFlow, type StartFlowInput } from '@confer/protocol';
import { flowFor } from './catalog/describe.js';
import { assertPlayable, SCRIPTS_HINT } from './catalog/runnable.js';
import type { FlowContext } from './context.js';
import type { Located, Session } from './journal/session.js';
import { transact, withEvents } from './journal/transact.js';
import { projectAttempt } from './projection.js';
import { type PlayableFlow, publishedStep } from './published/flow.js';
import { listenFor } from './receiver/listeners.js';

/** Starts a run, or resumes the one that there is. It sends nothing. */
export async function startFlow(context: FlowContext, input: StartFlowInput): Promise<StartedFlow> {
  const { session_id, flow_id, transaction_id, auto_advance: autoAdvance } = input;
  const started = await transact(context, session_id, async (session) => {
    session.assertOpen();
    if (transaction_id) {
      const { run, attempt } = session.locate({ transaction_id });
      const hint = 'leave transaction_id out';
      if (run.flow.id !== flow_id) {
        throw new ConferError('conflict', `the transaction belongs to ${run.flow.id}`, { hint });
      }
      if (attempt.abandoned) throw new ConferError('conflict', 'the transaction was abandoned', { hint });
    }
    if (!session.runs.has(flow_id)) pin(session, flowFor(context, session, flow_id), autoAdvance);
    const located = session.locate({ flow_id });
    if (autoAdvance !== undefined && autoAdvance !== located.run.autoAdvance) {
      session.add('flow.advancing', { flowId: flow_id, autoAdvance });
    }
    await listenFor(context, located);
    return startedView(located);
  });
  return withEvents(context, session_id, started);
}

/** Starts a run. It keeps this definition, whatever becomes of the file. */
export function pin(session: Session, flow: PlayableFlow, autoAdvance = session.view.auto_advance): void {
  assertPlayable(flow, session.view.mock_role);
  if (JSON.stringify(flow.profile) !== JSON.stringify(session.profile)) {
    const hint = 'give the flows of one build the same profile, and create a new session';
    throw new ConferError('conflict', `the profile of ${flow.id} is not that of this session`, { hint });
  }
  session.add('flow.run', { flow, autoAdvance });
  warnOfUnusedValidators(session.locate({ flow_id: flow.id }));
}

/** Without them a participant could pass here, and fail on ONDC's workbench. */
function warnOfUnusedValidators(located: Located): void {
  const {
    session,
    run: { flow },
  } = located;
  const validated = flow.sequence.filter(
    ({ key, owner }) => owner !== session.view.mock_role && publishedStep(flow, key)?.scripts.validate,
  );
  if (validated.length === 0 || flow.published?.runsScripts) return;
  const message = `the validators of ${count(validated.length, 'step')} are not run; ${SCRIPTS_HINT}`;
  const warnings = [{ code: 'SCRIPTS_NOT_RUN', json_path: '$', message, source: 'definition' as const }];
  session.addTo(located, 'flow.found', { findings: [], warnings });
}

/** Writes the current attempt off, and deletes nothing. */
export async function restartFlow(
  context: FlowContext,
  { session_id, flow_id, reason }: AboutFlow & { reason?: string },
): Promise<StartedFlow & { abandoned_transaction_id: string | null }> {
  const restarted = await transact(context, session_id, async (session) => {
    session.assertOpen();
    const old = session.locate({ flow_id });
    const { transactionId, log } = old.attempt;
    if (transactionId || log.length > 0) session.addTo(old, 'flow.abandoned', { reason });
    session.tell(old, { kind: 'FLOW_RESTARTED', summary: `the run was restarted${reason ? `: ${reason}` : ''}` });
    const located = session.locate({ flow_id });
    await listenFor(context, located);
    return { ...startedView(located), abandoned_transaction_id: transactionId ?? null };
  });
  return withEvents(context, session_id, restarted);
}

function startedView(located: Located): StartedFlow {
  const { session, run, attempt } = located;
  const { session_id, mock_role, callback_url } = session.view;
  return {
    session_id,
    transaction_id: attempt.transactionId ?? null,
    flow_id: run.flow.id,
    mock_role,
    callback_url,
    auto_advance: run.autoAdvance,
    attempt: attempt.number,
    outcome: projectAttempt(located).next,
    ...(attempt.transactionId && { seq: attempt.seq }),
  };
}
