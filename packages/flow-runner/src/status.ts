import type { FlowRuns, FlowStatus, FlowStatusInput } from '@confer/protocol';
import { flowFor } from './catalog/describe.js';
import type { FlowContext } from './context.js';
import { newAttempt } from './journal/attempt.js';
import type { EntryData } from './journal/entries.js';
import type { Located, Session } from './journal/session.js';
import { transact, withEvents } from './journal/transact.js';
import { redacted } from './payload/redact.js';
import { countFindings, exchangesOf, statusOf } from './report.js';

const DEFAULT_ROWS = 60;
const MAX_PAYLOAD_IDS = 10;
const MAX_SESSIONS_LISTED = 50;

export async function flowStatus(context: FlowContext, input: FlowStatusInput): Promise<FlowStatus> {
  const { session_id, flow_id, transaction_id, offset = 0, limit = DEFAULT_ROWS } = input;
  const status = await transact(context, session_id, (session) =>
    flow_id && !transaction_id && !session.runs.has(flow_id)
      ? unstarted(context, session, flow_id)
      : detailedStatus(session.locate(input), input),
  );
  const whole = paged(status, offset, limit);
  const page = input.redact ? (redacted(whole) as FlowStatus) : whole;
  return input.peek ? page : withEvents(context, session_id, page);
}

function detailedStatus(located: Located, input: FlowStatusInput): FlowStatus {
  const status = statusOf(located);
  return input.exchanges ? { ...status, exchanges: exchangesOf(located, status) } : status;
}

/** The runs of one session or of the latest ones, newest first. */
export async function listFlowRuns(
  context: FlowContext,
  { session_id, offset = 0 }: { session_id?: string; offset?: number },
): Promise<FlowRuns> {
  const opened = (await context.shared.journal.ofType(['flow.session'])).map(
    ({ data }) => data as EntryData['flow.session'],
  );
  const ids = opened
    .filter(({ view, owner }) => view.session_id.startsWith(session_id ?? '') && (context.user ?? owner) === owner)
    .map(({ view }) => view.session_id);
  const runs: FlowRuns['runs'] = [];
  for (const id of ids.toReversed().slice(offset, offset + MAX_SESSIONS_LISTED)) {
    runs.push(
      ...(await transact(context, id, (session) => [...session.runs.keys()].map((flow) => summaryOf(session, flow)))),
    );
  }
  runs.sort((a, b) => b.updated_at.localeCompare(a.updated_at));
  return { runs, older_sessions: Math.max(0, ids.length - offset - MAX_SESSIONS_LISTED) };
}

function summaryOf(session: Session, flowId: string): FlowRuns['runs'][number] {
  const located = session.locate({ flow_id: flowId });
  const status = statusOf(located);
  const { flow_id, flow_status, passed, mock_role, transaction_id, attempt, ended } = status;
  return {
    session_id: session.view.session_id,
    participant: session.view.np.subscriber_url,
    flow_id,
    flow_status,
    passed,
    mock_role,
    transaction_id,
    attempt,
    findings: countFindings(status),
    updated_at: located.attempt.updatedAt,
    ...(ended && { ended: { reason: ended.reason, message: ended.message } }),
  };
}

function unstarted(context: FlowContext, session: Session, flowId: string): FlowStatus {
  const attempt = newAttempt(1, session.at);
  const run = { flow: flowFor(context, session, flowId), autoAdvance: false, attempts: [attempt] };
  const status = statusOf({ session, run, attempt });
  if (session.isExpired) return status;
  const start = { session_id: session.view.session_id, flow_id: flowId };
  return { ...status, next: { ...status.next, message: 'Start the run.', tool: 'flow_start', arguments: start } };
}

function paged(status: FlowStatus, offset: number, limit: number): FlowStatus {
  const end = offset + limit;
  const page = <Row extends { payload_ids: string[] }>(rows: Row[]): Row[] =>
    rows.slice(offset, end).map((row) => {
      const { payload_ids: ids } = row;
      return ids.length > MAX_PAYLOAD_IDS
        ? { ...row, payload_ids: ids.slice(0, MAX_PAYLOAD_IDS), payload_count: ids.length }
        : row;
    });
  const { sequence, extra_steps, missed_steps, findings, warnings, refusals, exchanges } = status;
  const after = (rows: unknown[]): number => Math.max(0, rows.length - end);
  const omitted = {
    sequence: after(sequence),
    extra_steps: after(extra_steps),
    missed_steps: after(missed_steps),
    findings: after(findings),
    warnings: after(warnings),
    refusals: after(refusals),
    exchanges: after(exchanges ?? []),
  };
  return {
    ...status,
    sequence: page(sequence),
    extra_steps: page(extra_steps),
    missed_steps: page(missed_steps),
    findings: findings.slice(offset, end),
    warnings: warnings.slice(offset, end),
    refusals: refusals.slice(offset, end),
    ...(exchanges && { exchanges: exchanges.slice(offset, end) }),
    ...(Object.values(omitted).some(Boolean) && { omitted: { ...omitted, next_offset: end } }),
  };
}
