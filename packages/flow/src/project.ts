import { validate } from '@confer/host/pure';
import { ConferError, type Flow, type FlowLog, type Projection, type Step, stepSchema } from '@confer/protocol';
import { type Due, nextOf } from './next.js';
import { inOrder } from './order.js';
import { Replay } from './replay.js';
import { markDue } from './steps.js';

/** Where a run stands. It touches nothing, and its time is linear in the log. */
export function project(flow: Flow, log: FlowLog): Projection {
  const parties = flow.profile.parties.map(({ name }) => name);
  if (!parties.includes(log.mock_role)) {
    throw new ConferError('validation_error', `mock_role must be ${parties.join(' or ')}, not "${log.mock_role}"`);
  }
  const replay = new Replay(flow, stepsOf(flow, log), log.mock_role);
  let seq = 0;
  for (const exchange of inOrder(log.exchanges)) {
    replay.add(exchange);
    if (typeof exchange.seq === 'number' && exchange.seq > seq) seq = exchange.seq;
  }
  const main = dueInSequence(replay, log);
  const next = nextOf(log, main, dueOnTheSide(replay, log));
  if (next.arguments) next.arguments = { flow_id: flow.id, ...next.arguments };

  const isComplete = next.outcome === 'COMPLETE' || (!main && replay.sequence.rows.length > 0);
  return {
    flow_id: flow.id,
    flow_status: flowStatusOf(log, isComplete),
    passed: next.outcome === 'COMPLETE' && replay.findings.length === 0,
    mock_role: log.mock_role,
    parties,
    seq,
    sequence: replay.sequence.rows,
    extra_steps: replay.extras,
    missed_steps: replay.findings,
    next,
    reference_data_keys: referenceKeys(flow, log),
  };
}

function flowStatusOf(log: FlowLog, isComplete: boolean): Projection['flow_status'] {
  if (log.abandoned || log.run_marker === 'SUSPENDED') return 'BLOCKED';
  if (isComplete) return 'COMPLETE';
  return log.exchanges.length === 0 ? 'NOT_STARTED' : 'IN_PROGRESS';
}

function stepsOf({ sequence }: Flow, { business_data: data }: FlowLog): readonly Step[] {
  if (!Array.isArray(data?.MORE_SEQUENCE)) return sequence;
  return [...sequence, ...validate(stepSchema.array(), data.MORE_SEQUENCE.flat(), { subject: 'MORE_SEQUENCE' })];
}

function dueInSequence({ sequence }: Replay, { run_marker: marker }: FlowLog): Due | undefined {
  const [step, row] = [sequence.steps[sequence.cursor], sequence.rows[sequence.cursor]];
  if (!step || !row) return undefined;
  const isBusy = (marker ?? 'AVAILABLE') !== 'AVAILABLE' || row.send_state === 'in_flight';
  sequence.finish(isBusy);
  return { step, row, isBusy };
}

function dueOnTheSide(replay: Replay, { extra_markers: markers }: FlowLog): Due[] {
  replay.settleExtras();
  const steps = new Map(replay.flow.extraSequence.map((step) => [step.type, step]));
  const due: Due[] = [];
  for (const row of replay.extras) {
    if (row.status === 'COMPLETE') continue;
    const step = steps.get(row.action) as Step;
    const marker = markers && Object.hasOwn(markers, step.key) ? markers[step.key] : 'AVAILABLE';
    const isBusy = marker !== 'AVAILABLE' || row.send_state === 'in_flight';
    markDue(row, step, isBusy);
    due.push({ step, row, isBusy });
  }
  return due;
}

function referenceKeys({ sequence }: Flow, { business_data: data }: FlowLog): string[] {
  if (!data) return [];
  const hasValue = (key: string): boolean => Object.hasOwn(data, key) && ([data[key]].flat()[0] ?? null) !== null;
  return sequence
    .filter(({ type, key }) => (type === 'HTML_FORM' || type === 'DYNAMIC_FORM') && hasValue(key))
    .map(({ key }) => key);
}
