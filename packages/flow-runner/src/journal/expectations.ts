// A call whose transaction is not known goes to a run that has lately said that it is listening on that endpoint.
import { CONFLICT, retryOnConflict } from '@confer/store/internal';
import { type FlowContext, perStore } from '../context.js';
import { limits } from '../limits.js';

/** A process that starts afresh reads no further back than this. */
const MAX_RECORDS_READ = 5000;

export interface Expectation {
  sessionId: string;
  /** Absent for a session that was only opened. */
  flowId?: string;
  until: number;
}

interface Endpoint {
  seq: number;
  /** Oldest first. */
  live: Map<string, Expectation>;
  latestSessionId?: string;
}

const endpoints = perStore(() => new Map<string, Endpoint>());
const streamOf = (endpoint: string): string => `flow-endpoint/${endpoint}`;
const identityOf = ({ sessionId, flowId }: Omit<Expectation, 'until'>): string => `${sessionId} ${flowId ?? ''}`;

export async function endpointState(context: FlowContext, endpoint: string): Promise<Endpoint> {
  const { journal } = context.shared;
  const known = endpoints(context).get(endpoint);
  const from = known?.seq ?? Math.max(0, (await journal.head(streamOf(endpoint))) - MAX_RECORDS_READ);
  const records = await journal.read(streamOf(endpoint), from);
  const state: Endpoint = endpoints(context).get(endpoint) ?? { seq: from, live: new Map() };
  for (const { seq, data } of records.filter((record) => record.seq > state.seq)) {
    const expectation = data as Expectation;
    state.live.set(identityOf(expectation), expectation);
    state.seq = seq;
    state.latestSessionId = expectation.sessionId;
  }
  for (const [identity, { until }] of state.live) if (until <= context.now().getTime()) state.live.delete(identity);
  // Anyone can call any path, so only real endpoints are remembered.
  if (state.seq > 0) endpoints(context).set(endpoint, state);
  return state;
}

/** Keeps an expectation alive. True when it had lapsed, or is new. */
export function arm(context: FlowContext, endpoint: string, who: Omit<Expectation, 'until'>): Promise<boolean> {
  return retryOnConflict(async () => {
    const { seq, live } = await endpointState(context, endpoint);
    const now = context.now();
    const left = (live.get(identityOf(who))?.until ?? 0) - now.getTime();
    // A run asks often, so most of its requests record nothing.
    if (left > limits.expectationMs * 0.8) return false;
    const data = { ...who, until: now.getTime() + limits.expectationMs };
    const entry = { type: 'flow.expectation', key: `${streamOf(endpoint)}#${seq + 1}`, data };
    const outcome = await context.shared.journal.append(streamOf(endpoint), seq, [entry], now);
    return outcome === 'appended' ? left <= 0 : CONFLICT;
  });
}
