// Every read and change of a session goes through `transact`. It replays the entries that this process has not seen,
// decides, and appends on condition that the stream has not moved.
import { EventEmitter, once } from 'node:events';
import { failedWith } from '@confer/host';
import { ConferError, type EventBlock } from '@confer/protocol';
import type { JournalRecord } from '@confer/store';
import { CONFLICT, retryOnConflict } from '@confer/store/internal';
import QuickLRU from 'quick-lru';
import { type FlowContext, perStore } from '../context.js';
import type { Entry, EntryData } from './entries.js';
import { Session } from './session.js';

const MAX_SESSIONS_HELD = 200;
const EVENTS_PER_RESULT = 10;

interface Held {
  records: JournalRecord[];
  session?: Session;
  /** Settles when this process's earlier decisions are over. Other processes are met as conflicts. */
  turn: Promise<unknown>;
}

const heldSessions = perStore(() => new QuickLRU<string, Held>({ maxSize: MAX_SESSIONS_HELD }));

/** Tells this process's waits of an append at once. Those of other processes are found by polling. */
const appends = perStore(() => new EventEmitter().setMaxListeners(0));

const streamOf = (sessionId: string): string => `flow/${sessionId}`;

export async function openSession(context: FlowContext, opened: EntryData['flow.session']): Promise<void> {
  const stream = streamOf(opened.view.session_id);
  await context.shared.journal.append(stream, 0, [{ type: 'flow.session', key: stream, data: opened }], context.now());
}

/** Lets `decide` read the session and add to it. When another process got in first, it decides again. */
export function transact<T>(
  context: FlowContext,
  id: string,
  decide: (session: Session, head: number) => T | Promise<T>,
): Promise<T> {
  const all = heldSessions(context);
  const held = all.get(id) ?? { records: [], turn: Promise.resolve() };
  all.set(id, held);

  async function attempt(): Promise<T | typeof CONFLICT> {
    const session = await catchUp(context, id, held);
    const now = context.now();
    const head = held.records.length;
    session.at = now.toISOString();
    try {
      const result = await decide(session, head);
      if (session.added.length === 0) return result;
      const stream = streamOf(id);
      const added = session.added.map((entry, at) => ({ ...entry, key: entry.key ?? `${stream}#${head + at + 1}` }));
      if ((await context.shared.journal.append(stream, head, added, now)) !== 'appended') return CONFLICT;
      held.records.push(...added.map((entry, at) => ({ ...entry, stream, seq: head + at + 1, at: session.at })));
      session.added = [];
      appends(context).emit(stream);
      return result;
    } finally {
      // What was added and not saved has left its mark on the session.
      if (session.added.length > 0) held.session = undefined;
    }
  }
  const result = held.turn.then(() => retryOnConflict(attempt));
  held.turn = result.catch(() => undefined);
  return result;
}

/** Returns when the session has an entry after `head`, or the time is up. */
export async function waitForEntry(context: FlowContext, id: string, head: number, timeoutMs: number): Promise<void> {
  const over = new AbortController();
  const stop = (): void => over.abort(context.signal?.reason);
  context.signal?.throwIfAborted();
  context.signal?.addEventListener('abort', stop);
  const { signal } = over;
  try {
    await Promise.race([
      once(appends(context), streamOf(id), { signal }),
      context.shared.journal.wait(streamOf(id), head, timeoutMs, signal),
    ]);
  } finally {
    context.signal?.removeEventListener('abort', stop);
    over.abort();
  }
}

/** Adds the oldest events that no result has carried. Where that cannot be recorded, they stay for later. */
export async function withEvents<T extends object>(
  context: FlowContext,
  id: string,
  result: T,
): Promise<T & { events?: EventBlock }> {
  // Asked at the last moment, since a caller who has gone would never see the events.
  const take = (session: Session): EventBlock | undefined =>
    context.signal?.aborted ? undefined : takeEvents(session, EVENTS_PER_RESULT);
  const events = await transact(context, id, take).catch((error: unknown) => {
    if (!failedWith(error, 'unavailable')) throw error;
  });
  return events ? { ...result, events } : result;
}

export function takeEvents(session: Session, limit: number): EventBlock | undefined {
  const events = session.events.slice(session.delivered, session.delivered + limit);
  if (events.length === 0) return undefined;
  session.add('flow.delivered', { through: session.delivered + events.length });
  return { events, more: session.events.length - session.delivered, cursor: session.delivered };
}

async function catchUp(context: FlowContext, id: string, held: Held): Promise<Session> {
  const fresh = /^[\w-]+$/.test(id) ? await context.shared.journal.read(streamOf(id), held.records.length) : [];
  for (const record of fresh) held.records.push(record);
  const opened = held.records[0]?.data as EntryData['flow.session'] | undefined;
  if (opened) {
    const unapplied = held.session ? fresh : held.records;
    held.session ??= new Session(opened);
    for (const record of unapplied) held.session.apply(record as Entry, record.at);
  }
  if (held.session && (context.user === undefined || context.user === opened?.owner)) return held.session;
  throw new ConferError('not_found', `there is no flow session "${id}"`, { hint: 'create one with session_create' });
}
