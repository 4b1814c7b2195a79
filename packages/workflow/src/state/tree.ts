import { ConferError } from '@confer/protocol';
import type { JournalRecord } from '@confer/store';
import { applyHandoff, type Run, startRun, TRANSITIONS } from '../rules/rules.js';
import type { Denial, Entry, EntryData, MessageEntry, SessionEntry } from './entries.js';

const ACTIONS = new Set<string>(TRANSITIONS.map(({ action }) => action));

export interface Message extends MessageEntry {
  queuedAt: string;
  deliveredAt: string | null;
  answeredAt: string | null;
}

export interface Member extends SessionEntry {
  createdAt: string;
  updatedAt: string;
  launch: Omit<EntryData['launch'], 'sessionId'>;
  /** The messages of its latest turn. */
  turn: string[];
  running: boolean;
  turns: number;
  /** Failed attempts at the current turn. */
  retries: number;
  lastEnd?: EntryData['turn_end'];
  /** What a permission stopped in the turn before the last. */
  deniedEarlier?: Denial;
  proofs: Set<string>;
}

/** Everything that one stream's entries add up to. */
export class Tree {
  seq = 0;
  readonly sessions = new Map<string, Member>();
  readonly runs = new Map<string, Run>();
  readonly messages = new Map<string, Message>();
  /** Those not yet delivered or withdrawn, oldest first. */
  readonly queue = new Set<Message>();
  /** The handoffs of all its workflows, in order. */
  readonly history: Run['history'] = [];
  readonly worktrees = new Map<string, EntryData['worktree']>();

  constructor(readonly id: string) {}

  queuedFor(sessionId: string): Message[] {
    return [...this.queue].filter(({ to }) => to === sessionId);
  }

  /** The split workflow that a task belongs to. */
  parentOf({ task }: Pick<Run, 'task'>): Run | undefined {
    return task && this.runs.get(task.parentRunId);
  }

  tasksOf({ id }: Run): Run[] {
    return [...this.runs.values()].filter(({ task }) => task?.parentRunId === id);
  }

  /** Whether a supervisor has anything to do. */
  get isBusy(): boolean {
    return (
      [...this.queue].some(({ to }) => this.sessions.has(to)) ||
      [...this.sessions.values()].some(({ running }) => running)
    );
  }

  apply({ type, data }: Entry, at: string): void {
    this.seq++;
    switch (type) {
      case 'session':
        this.#addSession(data, at);
        return;
      case 'workflow':
        this.runs.set(data.id, {
          ...startRun(data, at),
          reviewerId: this.parentOf(data)?.reviewerId ?? null,
        });
        return;
      case 'handoff':
        this.#handoff(data, at);
        return;
      case 'message': {
        const { id, to, origin, text, briefing, action, steer } = data;
        const message = {
          id,
          to,
          origin,
          text,
          briefing,
          action,
          steer,
          queuedAt: at,
          deliveredAt: null,
          answeredAt: null,
        };
        this.messages.set(id, message);
        this.queue.add(message);
        return;
      }
      case 'read':
        this.#deliver(data.messageIds, at);
        return;
      case 'requeue':
        for (const message of this.findMessages(data.messageIds)) this.queue.add(message);
        return;
      case 'worktree':
        this.worktrees.set(data.id, data);
        return;
      case 'turn':
      case 'turn_end':
      case 'launch':
        this.#update({ type, data } as Entry, data.sessionId, at);
        return;
      default:
        throw unknown(`the entry type "${type}"`);
    }
  }

  #addSession(entry: SessionEntry, at: string): void {
    const { id, member } = entry;
    if (this.sessions.has(id)) return;
    this.sessions.set(id, {
      ...entry,
      createdAt: at,
      updatedAt: at,
      launch: {},
      turn: [],
      running: false,
      turns: 0,
      retries: 0,
      proofs: new Set(),
    });
    const run = member && this.runs.get(member.runId);
    if (run && member.role === 'executor') run.executorId = id;
    // The tasks of a split workflow share its reviewer.
    if (run && member.role === 'reviewer') for (const each of [run, ...this.tasksOf(run)]) each.reviewerId = id;
  }

  #handoff(handoff: EntryData['handoff'], at: string): void {
    if (!ACTIONS.has(handoff.action)) throw unknown(`the action "${handoff.action}"`);
    const run = this.runs.get(handoff.runId);
    const applied = run && applyHandoff(run, handoff, at);
    if (applied) this.history.push(applied);
    if (handoff.action !== 'stop' || run?.state !== 'stopped') return;
    for (const message of this.queue) if (message.origin.runId === run.id) this.queue.delete(message);
  }

  #update({ type, data }: Entry, sessionId: string, at: string): void {
    const session = this.sessions.get(sessionId);
    if (!session) return;
    session.updatedAt = at;
    if (type === 'launch') Object.assign(session.launch, data);
    if (type === 'turn') {
      session.turn = data.messageIds;
      session.running = true;
      session.turns++;
      session.proofs.add(data.proof);
      this.#deliver(data.messageIds, at);
    }
    if (type === 'turn_end') {
      session.running = false;
      session.deniedEarlier = session.lastEnd?.denied;
      session.lastEnd = data;
      session.retries = data.outcome === 'retry' ? session.retries + 1 : 0;
      if (data.outcome === 'done') for (const message of this.findMessages(session.turn)) message.answeredAt = at;
    }
  }

  #deliver(ids: string[], at: string): void {
    for (const message of this.findMessages(ids)) {
      message.deliveredAt = at;
      this.queue.delete(message);
    }
  }

  findMessages(ids: string[]): Message[] {
    return ids.map((id) => this.messages.get(id)).filter((message) => message !== undefined);
  }
}

/** Replays the records up to the first that this version does not know, so that one such tree fails no other. */
export function replayKnown(id: string, records: JournalRecord[]): { tree: Tree; isWhole: boolean } {
  const tree = new Tree(id);
  try {
    for (const record of records) tree.apply(record as Entry, record.at);
  } catch (error) {
    if (ConferError.is(error) && error.code === 'version_mismatch') return { tree, isWhole: false };
    throw error;
  }
  return { tree, isWhole: true };
}

function unknown(what: string): ConferError {
  return new ConferError('version_mismatch', `the journal holds ${what}, which this version of Confer does not know`, {
    hint: 'upgrade Confer',
  });
}
