// A run and its attempts, as their entries so far have made them.
import { ackOf } from '@confer/flow';
import type { JsonObject } from '@confer/host';
import type { Attention, FlowEnding, FlowFinding, FlowLog, FlowRefusal, FormField } from '@confer/protocol';
import type { PlayableFlow } from '../published/flow.js';
import type { Entry, Logged, LoggedCall, Sender } from './entries.js';

/** `at` is when it came or last left, by Confer's clock. */
export type Replayed<T extends Logged = Logged> = T & { at: string; isRefused?: boolean };

export interface Attempt {
  number: number;
  transactionId?: string;
  log: Replayed[];
  /** The highest ever issued: a withdrawn send leaves a gap. */
  seq: number;
  updatedAt: string;
  fetchedForms: Map<string, FormField[]>;
  submitter?: Sender;
  attention?: Attention;
  findings: FlowFinding[];
  warnings: FlowFinding[];
  refusals: FlowRefusal[];
  driver?: Sender;
  ended?: FlowEnding;
  isComplete?: boolean;
  abandoned?: NonNullable<FlowLog['abandoned']>;
}

export interface Run {
  flow: PlayableFlow;
  autoAdvance: boolean;
  attempts: Attempt[];
}

export function newAttempt(number: number, at: string): Attempt {
  return { number, log: [], seq: 0, updatedAt: at, fetchedForms: new Map(), findings: [], warnings: [], refusals: [] };
}

/** What the exchanges that were not refused have saved, later ones over earlier ones. */
export function businessData({ log }: Attempt): JsonObject {
  const data = new Map<string, unknown>();
  const formData: [string, unknown][] = [];
  for (const exchange of log) {
    if (exchange.isRefused) continue;
    for (const { key, values, appends, isSingle } of exchange.saved ?? []) {
      const earlier = appends ? data.get(key) : undefined;
      if (Array.isArray(earlier)) for (const value of values) earlier.push(value);
      else data.set(key, isSingle ? structuredClone(values[0]) : [...values]);
    }
    if (exchange.entryType === 'FORM' && exchange.fields) formData.push([exchange.formId, exchange.fields]);
  }
  return { ...Object.fromEntries(data), ...(formData.length > 0 && { formData: Object.fromEntries(formData) }) };
}

export type AttemptEntry = Extract<Entry, { data: { attempt: number } }>;

export function applyToAttempt({ flow, attempts }: Run, { type, data }: AttemptEntry, at: string): void {
  const attempt = attempts[data.attempt - 1] as Attempt;
  const sent = 'seq' in data ? attempt.log.findLast(({ seq }) => seq === data.seq) : undefined;
  const change = (fields: Partial<Replayed<LoggedCall>>): unknown => sent && Object.assign(sent, fields);
  const isRefusal = (response: unknown): boolean => ackOf(flow.profile)(response) !== 'ACK';
  attempt.updatedAt = at;
  switch (type) {
    case 'flow.bound':
      attempt.transactionId = data.transactionId;
      break;
    case 'flow.exchange': {
      const { exchange } = data;
      const isRefused = exchange.entryType === 'API' && !exchange.sendState && isRefusal(exchange.response);
      attempt.log.push({ ...exchange, at, isRefused });
      attempt.seq = exchange.seq;
      if (!isRefused) attempt.attention = undefined;
      if (exchange.entryType === 'FORM') attempt.submitter = undefined;
      break;
    }
    case 'flow.resending':
      change({ sendState: 'in_flight', sender: data.sender, at });
      attempt.attention = undefined;
      break;
    case 'flow.answered':
      change({
        sendState: undefined,
        response: data.response,
        httpStatus: data.httpStatus,
        isRefused: isRefusal(data.response),
      });
      break;
    case 'flow.unanswered':
      if (data.withdrawn) attempt.log = attempt.log.filter((exchange) => exchange !== sent);
      else change({ sendState: 'failed' });
      break;
    case 'flow.fetched':
      attempt.fetchedForms.set(data.stepKey, data.fields);
      break;
    case 'flow.submitting':
      attempt.submitter = data.sender;
      break;
    case 'flow.attention':
      attempt.attention = { kind: data.kind, message: data.message, step_key: data.step_key, at };
      break;
    case 'flow.found':
      attempt.findings.push(...data.findings);
      attempt.warnings.push(...data.warnings);
      break;
    case 'flow.refused':
      attempt.refusals.push({ at, ...withoutAttempt(data) });
      break;
    case 'flow.driven':
      attempt.driver = data.driver;
      break;
    case 'flow.ended':
      attempt.ended = { at, ...withoutAttempt(data) };
      break;
    case 'flow.abandoned':
      attempt.abandoned = { at, attempt: attempt.number, reason: data.reason };
      attempt.attention = undefined;
      attempts.push(newAttempt(attempt.number + 1, at));
  }
}

function withoutAttempt<T extends AttemptEntry['data']>({
  flowId,
  attempt,
  ...rest
}: T): Omit<T, 'flowId' | 'attempt'> {
  return rest;
}
