import { maskSecrets } from '@confer/masking';
import { type AboutRun, ConferError, type FlowEvent, type FlowSession, type Profile } from '@confer/protocol';
import { type Attempt, type AttemptEntry, applyToAttempt, newAttempt, type Run } from './attempt.js';
import type { Entry, EntryData } from './entries.js';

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
    if (!transactionId) {
      const run = flowId === undefined ? undefined : this.runs.get(flowId);
      return run && { session: this, run, attempt: run.attempts.at(-1) as Attempt };
    }
    for (const run of this.runs.values()) {
      const attempt = run.attempts.find((candidate) => candidate.transactionId === transactionId);
      if (attempt) return { session: this, run, attempt };
    }
    return undefined;
  }

  /** The attempt that a binding names. */
  bound({ flowId, attempt }: EntryData['flow.bound']): Located {
    const current = this.locate({ flow_id: flowId });
    return { ...current, attempt: current.run.attempts[attempt - 1] ?? current.attempt };
  }

  locate(about: Omit<AboutRun, 'session_id'>): Located {
    const { flow_id: flowId, transaction_id: transactionId } = about;
    if (!flowId && !transactionId) {
      throw new ConferError('validation_error', 'name the run by flow_id or transaction_id');
    }
    const found = this.find(about);
    if (found) return found;
    if (transactionId) throw new ConferError('not_found', `this session has no transaction ${transactionId}`);
    throw new ConferError('not_found', `this session has no run of ${flowId}`, { hint: 'start one with flow_start' });
  }
}
