import { ackOf } from '@confer/flow';
import type { JsonObject } from '@confer/host';
import { maskSecrets } from '@confer/masking';
import {
  type AboutRun,
  type Attention,
  ConferError,
  type FlowEnding,
  type FlowEvent,
  type FlowFinding,
  type FlowLog,
  type FlowRefusal,
  type FlowSession,
  type FormField,
  type Profile,
} from '@confer/protocol';
import type { PlayableFlow } from '../published/flow.js';
import type { Entry, EntryData, Logged, LoggedCall, Sender } from './entries.js';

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

export interface Located {
  session: Session;
  run: Run;
  attempt: Attempt;
}

/** A flow session as its entries so far have made it. */
export class Session {
  readonly view: FlowSession;
  readonly profile: Profile;
  readonly runs = new Map<string, Run>();
  readonly events: FlowEvent[] = [];
  delivered = 0;
  refusals = 0;
  /** The time of the decision in progress, and what it has added. */
  at = '';
  added: (Entry & { key?: string })[] = [];

  constructor(readonly opened: EntryData['flow.session']) {
    this.view = { ...opened.view };
    this.profile = opened.profile;
  }

  /** The entry takes effect at once. With a `key`, it can be found from outside the session. */
  add<Type extends keyof EntryData>(type: Type, data: EntryData[Type], key?: string): void {
    const entry = { type, data } as Entry;
    this.added.push({ ...entry, key });
    this.apply(entry, this.at);
  }

  /** Adds an entry about one attempt. */
  addTo<Type extends keyof EntryData>(
    { run, attempt }: Located,
    type: Type,
    data: Omit<EntryData[Type], 'flowId' | 'attempt'>,
    key?: string,
  ): void {
    this.add(type, { flowId: run.flow.id, attempt: attempt.number, ...data } as EntryData[Type], key);
  }

  tell({ run, attempt }: Located, event: EntryData['flow.event']): void {
    this.add('flow.event', {
      flow_id: run.flow.id,
      transaction_id: attempt.transactionId,
      ...event,
      summary: maskSecrets(event.summary),
    });
  }

  apply({ type, data }: Entry, at: string): void {
    switch (type) {
      case 'flow.session':
        break;
      case 'flow.event': {
        this.events.push({ seq: this.events.length + 1, at, ...data });
        if (data.nack_code) this.refusals++;
        const completed = data.kind === 'FLOW_COMPLETE' && this.find(data);
        if (completed) completed.attempt.isComplete = true;
        break;
      }
      case 'flow.delivered':
        this.delivered = data.through;
        break;
      case 'flow.closed':
        this.view.expires_at = at;
        break;
      case 'flow.run':
        this.runs.set(data.flow.id, { ...data, attempts: [newAttempt(1, at)] });
        break;
      case 'flow.advancing':
        (this.runs.get(data.flowId) as Run).autoAdvance = data.autoAdvance;
        break;
      case 'flow.stray':
        for (const { attempts } of this.runs.values()) {
          const current = attempts.at(-1) as Attempt;
          if (!current.isComplete) current.refusals.push({ at, ...data });
        }
        break;
      default:
        applyToAttempt(this.runs.get(data.flowId) as Run, { type, data } as AttemptEntry, at);
    }
  }

  get isExpired(): boolean {
    return this.at >= this.view.expires_at;
  }

  assertOpen(): void {
    if (!this.isExpired) return;
    const hint = 'it can still be read; to go on, create a new one with session_create';
    throw new ConferError('conflict', `the session ended at ${this.view.expires_at}`, { hint });
  }

  /** The attempt with this transaction or, given only a flow, its run's current one. */
  find({ flow_id: flowId, transaction_id: transactionId }: Omit<AboutRun, 'session_id'>): Located | undefined {
    for (const run of this.runs.values()) {
      const attempt = transactionId
        ? run.attempts.find((candidate) => candidate.transactionId === transactionId)
        : run.flow.id === flowId && run.attempts.at(-1);
      if (attempt) return { session: this, run, attempt };
    }
    return undefined;
  }

  bound({ flowId, attempt }: EntryData['flow.bound']): Located {
    const current = this.locate({ flow_id: flowId });
    return { ...current, attempt: current.run.attempts[attempt - 1] ?? current.attempt };
  }

  locate(about: Omit<AboutRun, 'session_id'>): Located {
    const { flow_id: flowId, transaction_id: transactionId } = about;
    if (!flowId && !transactionId)
      throw new ConferError('validation_error', 'name the run by flow_id or transaction_id');
    const found = this.find(about);
    if (found) return found;
    if (transactionId) throw new ConferError('not_found', `this session has no transaction ${transactionId}`);
    throw new ConferError('not_found', `this session has no run of ${flowId}`, { hint: 'start one with flow_start' });
  }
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

type AttemptEntry = Extract<Entry, { data: { attempt: number } }>;

function applyToAttempt({ flow, attempts }: Run, { type, data }: AttemptEntry, at: string): void {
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
