import { count, failedWith, messageOf } from '@confer/host';
import {
  type ConferError,
  type ErrorCode,
  type PushOutput,
  receivedPushSchema,
  type SessionChange,
} from '@confer/protocol';
import { MAX_PUSHED_MESSAGE_CHARACTERS } from '@confer/protocol/internal';
import { type Context, type Outgoing, remoteOf } from '@confer/sessions';
import type { Client } from '../client.js';
import { remoteMessages } from '../remote-messages.js';
import type { Self } from '../sources/machines.js';
import { piecesOf, type ServerCopy } from './delta.js';
import { identityOf, type Known } from './manifest.js';
import { asExceeding, isExceeding, isFromOtherReader, revisionMark, withStamp } from './marks.js';

const BATCH_CHARACTERS = 1024 * 1024;
const BATCH_SESSIONS = 200;
/** About what the usage of one call adds to a request. */
const CALL_CHARACTERS = 80;
/** More would not fit in a request. */
const MAX_CALLS = 100_000;

/** With these a server refuses what was sent, and would take other sessions. */
const REFUSALS: ErrorCode[] = ['validation_error', 'forbidden', 'limit'];

interface Queued {
  change: SessionChange;
  /** The mark of the session's state, which the change has only if it is the last piece. */
  revision: string;
  done?: Tally['pushed'][number];
}

export interface RoundOptions {
  dryRun?: boolean;
  isRepeat: boolean;
  stamp: string;
  /** By `identityOf`, and kept up. A watch does not send a refused session again until it has changed. */
  refused: Map<string, { revision: string; error: ConferError }>;
}

export type Tally = Pick<PushOutput, 'pushed' | 'unchanged' | 'failed' | 'warnings'>;

/** Sends what has changed, many small sessions to a request. `known` is kept up with what the server has stored. */
export class Round {
  readonly tally: Tally = { pushed: [], unchanged: 0, failed: 0, warnings: [] };
  /** Something failed that another round may well get through. */
  shouldRetry = false;
  #batch: Queued[] = [];
  #characters = 0;
  /** The sessions of which a piece was not stored, so that the rest has nothing to build on. */
  readonly #failed = new Set<string>();
  readonly #remotes = new Map<string, string | undefined>();

  constructor(
    readonly context: Context,
    readonly client: Client,
    readonly self: Self,
    readonly known: Map<string, Known>,
    readonly options: RoundOptions,
  ) {}

  async run(sessions: readonly Outgoing[]): Promise<Tally> {
    let deleted = 0;
    for (const [done, outgoing] of sessions.entries()) {
      this.context.signal?.throwIfAborted();
      const known = this.known.get(identityOf(outgoing.facts));
      const facts = { ...outgoing.facts, repository: this.#remoteOf(outgoing.facts.cwd ?? '') };
      const revision = revisionMark(outgoing.reader, [outgoing.revision, facts, this.self.machine]);
      const refusal = this.options.refused.get(identityOf(facts));
      if (known?.removed === 'deleted') deleted++;
      else if (refusal?.revision === revision) this.#fail(facts, refusal.error.message);
      else if (known?.revision.startsWith(revision)) this.tally.unchanged++;
      else {
        this.context.onProgress?.({ stage: 'Pushing sessions', done, total: sessions.length });
        await this.#send(outgoing, { ...facts, revision }, known).catch((error: unknown) => {
          if (!failedWith(error, 'unreadable')) throw error;
          this.shouldRetry = true;
          this.#fail(outgoing.facts, messageOf(error));
        });
      }
    }
    await this.#flush();
    if (deleted > 0)
      this.tally.warnings.push(`not pushed: ${count(deleted, 'session')} that had been deleted on the server`);
    return this.tally;
  }

  async #send(
    outgoing: Outgoing,
    facts: Omit<SessionChange, 'base' | 'from' | 'messages' | 'digest' | 'priorDigest'>,
    known: Known | undefined,
  ): Promise<void> {
    const source = await outgoing.open();
    const { dryRun, isRepeat } = this.options;
    // Finding the settings takes a read of the whole session, which a watch does not repeat.
    const needsSettings = !dryRun && !(isRepeat && known);
    const settings = needsSettings ? await outgoing.settings() : undefined;
    const usage = dryRun ? undefined : await this.#usageOf(outgoing);
    let sent = 0;
    const copy = known?.digest ? this.#copyOf(known, outgoing) : undefined;
    for await (const piece of piecesOf(source, outgoing.evidence, copy)) {
      const { base, from, messages, digest, priorDigest, isLast, characters, shortened, restored } = piece;
      const stamped = withStamp(facts.revision, this.options.stamp);
      const finalMark = restored > 0 ? asExceeding(stamped) : stamped;
      if (restored > 0 && !isExceeding(known?.revision ?? '')) {
        this.tally.warnings.push(
          `${outgoing.session.ref}: its files have lost ${count(restored, 'message')} and show no rewind, so the server keeps them`,
        );
      }
      sent += messages.length;
      const change = {
        ...facts,
        settings,
        usage: isLast ? usage : undefined,
        base,
        from,
        messages,
        digest,
        priorDigest,
        revision: isLast ? finalMark : '',
      };
      this.#batch.push({
        change,
        revision: facts.revision,
        done: isLast ? { ...outgoing.session, messages: sent } : undefined,
      });
      this.#characters += characters + (change.usage?.calls.length ?? 0) * CALL_CHARACTERS;
      if (shortened > 0)
        this.tally.warnings.push(
          `${outgoing.session.ref}: ${count(shortened, 'message')} cut to ${MAX_PUSHED_MESSAGE_CHARACTERS} characters`,
        );
      if (!isLast || this.#characters > BATCH_CHARACTERS || this.#batch.length === BATCH_SESSIONS) await this.#flush();
      if (this.#failed.has(identityOf(facts))) return;
    }
    this.tally.warnings.push(...source.warnings().map((warning) => `${outgoing.session.ref}: ${warning}`));
  }

  async #usageOf(outgoing: Outgoing): Promise<SessionChange['usage']> {
    const usage = await outgoing.usage();
    if (!usage || usage.calls.length <= MAX_CALLS) return usage;
    this.tally.warnings.push(`${outgoing.session.ref}: only the usage of its latest ${MAX_CALLS} calls was pushed`);
    return { ...usage, calls: usage.calls.slice(-MAX_CALLS) };
  }

  #copyOf({ kind, id, digest, priorDigest, total, revision }: Known, { reader }: Outgoing): ServerCopy {
    const reference = `${kind}:${id}@${this.client.user ?? ''}/${this.self.origin}`;
    return {
      digest,
      priorDigest,
      total,
      messages: (from) => remoteMessages(this.client, reference, from, total),
      isFromOlderReader: isFromOtherReader(revision, reader),
    };
  }

  async #flush(): Promise<void> {
    const batch = this.#batch;
    this.#batch = [];
    this.#characters = 0;
    if (batch.length > 0) await this.#deliver(batch);
  }

  /** A server refuses a request whole. Its halves are then sent apart, until the sessions at fault stand alone. */
  async #deliver(batch: Queued[]): Promise<void> {
    const { origin, machine } = this.self;
    const changes = batch.map(({ change }) => change);
    try {
      const { stored } = this.options.dryRun
        ? { stored: changes.map(() => true) }
        : await this.client.call('receivePush', { origin, machine, changes }, receivedPushSchema);
      for (const [at, queued] of batch.entries()) this.#record(queued, stored[at] ?? false);
    } catch (error) {
      if (!failedWith(error, ...REFUSALS)) throw error;
      const [only, second] = batch;
      if (only && !second) {
        this.options.refused.set(identityOf(only.change), { revision: only.revision, error });
        return this.#fail(only.change, error.message);
      }
      const half = Math.ceil(batch.length / 2);
      await this.#deliver(batch.slice(0, half));
      await this.#deliver(batch.slice(half));
    }
  }

  #record({ change, done }: Queued, isStored: boolean): void {
    if (!isStored) {
      this.shouldRetry = true;
      this.#fail(change, 'it changed on the server meanwhile; push again');
      return;
    }
    const { kind, id, nativeId, cwd, revision, digest, priorDigest, from, messages } = change;
    const total = from + messages.length;
    this.known.set(identityOf(change), { kind, id, nativeId, cwd, revision, digest, priorDigest, total });
    if (done) this.tally.pushed.push(done);
  }

  #fail(session: { kind: string; id: string }, cause: string): void {
    this.#failed.add(identityOf(session));
    this.tally.failed++;
    // The id may be refused for the very characters that a terminal would not show.
    const id = JSON.stringify(session.id).slice(1, -1);
    this.tally.warnings.push(`${id} was not pushed: ${cause}`);
  }

  #remoteOf(folder: string): string | undefined {
    if (!this.#remotes.has(folder)) this.#remotes.set(folder, remoteOf(folder));
    return this.#remotes.get(folder);
  }
}
