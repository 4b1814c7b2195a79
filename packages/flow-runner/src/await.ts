import type { AwaitFlowInput, AwaitFlowOutput } from '@confer/protocol';
import type { FlowContext } from './context.js';
import type { Attempt } from './journal/attempt.js';
import type { Located, Session } from './journal/session.js';
import { takeEvents, transact, waitForEntry, withEvents } from './journal/transact.js';
import { projectAttempt, settledSeq } from './projection.js';
import { listenFor } from './receiver/listeners.js';

/** Just short of the minute after which MCP clients give up on a call. */
const DEFAULT_TIMEOUT_MS = 55_000;
const MAX_TIMEOUT_MS = 300_000;
/** A sender's death and a lapsing expectation record nothing, so they are looked for this often. */
const RECHECK_MS = 1000;
const MAX_EVENTS = 50;
const MAX_RUNS = 20;

/** Gives the result once there is one. On the last look there must be. */
type Look = (session: Session, isLast: boolean, waited: boolean) => Promise<AwaitFlowOutput | undefined>;

export async function awaitFlow(context: FlowContext, input: AwaitFlowInput): Promise<AwaitFlowOutput> {
  const result = await wait(context, input);
  return result.scope === 'run' ? withEvents(context, input.session_id, result) : result;
}

async function wait(context: FlowContext, input: AwaitFlowInput): Promise<AwaitFlowOutput> {
  const { session_id: id, timeout_ms: timeout = DEFAULT_TIMEOUT_MS } = input;
  const deadline = performance.now() + Math.min(timeout, MAX_TIMEOUT_MS);
  const look = input.flow_id || input.transaction_id ? lookAtRun(context, input) : lookAtSession(context, input);
  for (let waited = false; ; waited = true) {
    context.signal?.throwIfAborted();
    const left = deadline - performance.now();
    const { result, head } = await transact(context, id, async (session, head) => ({
      result: await look(session, left <= 0, waited),
      head,
    }));
    if (result) return result;
    await waitForEntry(context, id, head, Math.min(RECHECK_MS, left));
  }
}

/** How a run stood when the wait began. */
interface Start {
  /** The `seq` after which an exchange is news. */
  after: number;
  /** The run's own `seq`, where the caller named one beyond it. */
  adjusted?: number;
  attempt: number;
  events: number;
  wasWaiting: boolean;
}

function startOf({ session, attempt }: Located, isWaiting: boolean, afterSeq: number | undefined): Start {
  // With no place to start from, a run that is not waiting has had what the caller is waiting for.
  const own = settledSeq(attempt, session.at) - (isWaiting ? 0 : 1);
  const start = { attempt: attempt.number, events: session.events.length, wasWaiting: isWaiting };
  if (afterSeq !== undefined && afterSeq > attempt.seq) return { ...start, after: own, adjusted: attempt.seq };
  return { ...start, after: afterSeq ?? own };
}

function lookAtRun(context: FlowContext, input: AwaitFlowInput): Look {
  let start: Start | undefined;
  return async (session, isLast, waited) => {
    const located = session.locate(input);
    const { attempt } = located;
    const { next } = projectAttempt(located);
    const isWaiting = next.tool === 'flow_await';
    if (isWaiting) await rearm(context, located);
    start ??= startOf(located, isWaiting, input.after_seq);

    const event = eventAfter(attempt, attempt.number === start.attempt ? start.after : 0);
    const hasMoved = attempt.number !== start.attempt || (start.wasWaiting && !isWaiting);
    const isAlarmed = session.events
      .slice(start.events)
      .some(
        ({ kind, flow_id }) => kind === 'POSSIBLY_RELATED' || (kind === 'ATTENTION' && flow_id === located.run.flow.id),
      );
    const isPointless = !isWaiting && input.timeout_ms === undefined;
    if (!event && !hasMoved && !isAlarmed && !isPointless && !isLast) return undefined;
    return {
      timed_out: !event && !hasMoved,
      scope: 'run',
      transaction_id: attempt.transactionId ?? null,
      // That of the event, so that passing it back skips nothing.
      seq: event?.seq ?? settledSeq(attempt, session.at),
      event,
      next,
      waited,
      after_seq_adjusted: start.adjusted,
    };
  };
}

function lookAtSession(context: FlowContext, { kinds, flow_ids: flowIds }: AwaitFlowInput): Look {
  return async (session, isLast, waited) => {
    const runs = [...session.runs.keys()].map((flow_id) => session.locate({ flow_id }));
    for (const located of runs) if (projectAttempt(located).next.tool === 'flow_await') await rearm(context, located);
    const isWoken = session.events
      .slice(session.delivered)
      .some(
        ({ kind, flow_id = '' }) =>
          (!kinds?.length || kinds.includes(kind)) && (!flowIds?.length || flowIds.includes(flow_id)),
      );
    if (!isWoken && !isLast) return undefined;
    // The caller may have gone while this look waited for its turn.
    context.signal?.throwIfAborted();
    const events = takeEvents(session, MAX_EVENTS);
    const summaries = runs.slice(-MAX_RUNS).map((located) => {
      const { outcome, message } = projectAttempt(located).next;
      const { transactionId = null, number } = located.attempt;
      return { flow_id: located.run.flow.id, transaction_id: transactionId, attempt: number, outcome, message };
    });
    return {
      timed_out: !isWoken,
      scope: 'session',
      transaction_id: null,
      seq: session.delivered,
      waited,
      runs: summaries,
      events,
    };
  };
}

export async function rearm(context: FlowContext, located: Located): Promise<void> {
  if ((await listenFor(context, located)) && !located.attempt.transactionId) {
    located.session.tell(located, { kind: 'EXPECTATION_REARMED', summary: 'listening again for the first call' });
  }
}

function eventAfter({ log }: Attempt, after: number): AwaitFlowOutput['event'] {
  const logged = log.find(
    (entry) => entry.seq > after && (entry.entryType === 'FORM' || entry.sendState !== 'in_flight'),
  );
  if (!logged) return undefined;
  const { seq } = logged;
  if (logged.entryType === 'FORM') return { seq, kind: 'FORM_SUBMITTED', action: logged.formId };
  const sent = logged.chained ? 'CHAIN_SENT' : 'OUTBOUND';
  const answer = logged.isRefused ? 'not accepted' : 'accepted';
  return {
    seq,
    kind: logged.direction === 'inbound' ? 'INBOUND' : sent,
    action: logged.action,
    payload_id: logged.payloadId,
    detail: logged.sendState ? 'no answer' : answer,
  };
}
