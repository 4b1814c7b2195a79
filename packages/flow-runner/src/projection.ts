import { project } from '@confer/flow';
import type { JsonObject } from '@confer/host';
import type { Exchange, Outcome, Projection, Step } from '@confer/protocol';
import { allSteps } from './catalog/runnable.js';
import { suggestedAnswers } from './forms/answers.js';
import { type Attempt, businessData } from './journal/attempt.js';
import type { Logged } from './journal/entries.js';
import { isSending } from './journal/senders.js';
import type { Located } from './journal/session.js';

/** An attempt's projection, with a `next` that can be called as it is. `more` are exchanges that might be added. */
export function projectAttempt(located: Located, ...more: Exchange[]): Projection {
  const { session, run, attempt } = located;
  const exchanges = attempt.log.map((exchange) =>
    exchange.entryType === 'API' && exchange.sendState && !isSending(exchange.sender, session.at)
      ? { ...exchange, sendState: 'failed' as const }
      : exchange,
  );
  const data = businessData(attempt);
  const projection = project(run.flow, {
    mock_role: session.view.mock_role,
    exchanges: [...exchanges, ...more],
    // Further steps would come from the participant's payloads, and a run keeps to its pinned definition.
    business_data: { ...data, MORE_SEQUENCE: undefined },
    run_marker: isSending(attempt.submitter, session.at) ? 'WORKING' : 'AVAILABLE',
    abandoned: attempt.abandoned,
  });
  const passed = projection.passed && !attempt.ended && !hasFailedChecks(attempt);
  return { ...projection, passed, seq: attempt.seq, next: addressed(located, projection.next, data) };
}

function hasFailedChecks({ findings, refusals }: Attempt): boolean {
  return findings.length > 0 || refusals.some((refusal) => refusal.fails_run);
}

export function stepOf({ run }: Located, key: string | undefined): Step | undefined {
  return allSteps(run.flow).find((step) => step.key === key);
}

/** The `seq` of the latest exchange that is not a send still waiting for its answer. */
export function settledSeq({ log }: Attempt, at: string): number {
  const isOpen = (logged: Logged): boolean =>
    logged.entryType === 'API' && logged.sendState === 'in_flight' && isSending(logged.sender, at);
  return log.findLast((logged) => !isOpen(logged))?.seq ?? 0;
}

/** Says once that a run has come to its end. Call it with each exchange that was accepted. */
export function noticeCompletion(located: Located): void {
  const { session, attempt } = located;
  const { next, passed } = projectAttempt(located);
  if (next.outcome !== 'COMPLETE' || attempt.isComplete) return;
  session.tell(located, {
    kind: 'FLOW_COMPLETE',
    summary: passed ? 'the run passed' : 'the run is complete, with findings',
  });
}

/** The projection's `next` knows no session. This adds it, and what only the journal can tell. */
function addressed(located: Located, next: Outcome, data: JsonObject): Outcome {
  const { session, attempt } = located;
  const { transactionId } = attempt;
  const bound = transactionId ? { transaction_id: transactionId } : {};
  if (!next.arguments) return { ...next, ...bound };
  const call = { ...next, ...bound, arguments: { session_id: session.view.session_id, ...next.arguments } };
  const calling = (tool: string, message: string, more: JsonObject): Outcome => ({
    ...call,
    tool,
    message,
    arguments: { ...call.arguments, ...more },
  });

  if (session.isExpired && !attempt.abandoned) {
    const { np, build } = session.view;
    const message = 'The session has ended. Create a new one, and start the flow there.';
    const again = { subscriber_url: np.subscriber_url, np_type: np.type, ...build };
    return {
      outcome: 'BLOCKED',
      reason: 'session_expired',
      ...bound,
      message,
      tool: 'session_create',
      arguments: again,
    };
  }
  if (next.tool === 'flow_await') {
    return calling(next.tool, next.message, { after_seq: settledSeq(attempt, session.at) });
  }
  if (next.tool !== 'form_fetch') return call;
  const fields = attempt.fetchedForms.get(next.step_key ?? '');
  if (!fields) return calling(next.tool, next.message, bound);
  if (session.view.interaction_mode === 'manual') {
    return calling('form_submit', 'Have a person fill in the form at form_url, and add their submission_id.', bound);
  }
  const { answers, lacking } = suggestedAnswers(stepOf(located, next.step_key) as Step, fields, data);
  const advice = lacking.length > 0 ? `add ${lacking.join(', ')} to the fields` : 'change the fields as you like';
  return calling('form_submit', `Submit the form ${next.step_key}; ${advice}.`, { ...bound, fields: answers });
}
