// A tree is all that follows from one `vspawn`: its sessions, its workflows, their messages, and whatever those sessions
// spawn in turn. It has one stream in the journal, and is rebuilt from that each time. Messages to a session that
// Confer did not launch have a tree of their own, `inbox/<session>`.
import { failedWith } from '@confer/host';
import { ConferError } from '@confer/protocol';
import type { JournalRecord } from '@confer/store';
import { applyHandoff, startRun } from '../rules/replay.js';
import { ACTIONS } from '../rules/rules.js';
import { awaitsExamination, isOpen, isVerified, type Run } from '../rules/run.js';
import {
  type Entry,
  type EntryData,
  type MessageEntry,
  ROLE_KEYS,
  type SessionEntry,
  type WorkflowEntry,
  type WorktreeEntry,
} from './entries.js';
import { applyToMember, type Member, type MemberEntry, startMember } from './member.js';

export interface Message extends MessageEntry {
  queuedAt: string;
  deliveredAt: string | null;
  answeredAt: string | null;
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
  readonly worktrees = new Map<string, WorktreeEntry>();
  /** Each workflow as it was asked for. */
  readonly definitions = new Map<string, WorkflowEntry>();

  constructor(readonly id: string) {}

  /** What its next turn, or its inbox, would deliver now. */
  queuedFor(sessionId: string): Message[] {
    return [...this.queue].filter((message) => message.to === sessionId && !this.#isHeldBack(message));
  }

  /** The messages that are reason enough for a turn. */
  waitingFor(sessionId: string): Message[] {
    return this.queuedFor(sessionId).filter(({ quiet }) => !quiet);
  }

  /** Nobody is asked to judge work before the supervisor has examined it. */
  #isHeldBack({ to, origin, briefing }: Message): boolean {
    const run = this.runs.get(origin.runId ?? '');
    if (!run || briefing === undefined || to === run.executorId) return false;
    return isOpen(run) && run.reported && !isVerified(run);
  }

  /** The worktree that holds a workflow's work. Null for the directory of the spawn. */
  workspaceOf({ id, task, executorId, plannerId }: Run): string | null {
    const executor = this.sessions.get(executorId ?? '');
    if (executor) return executor.workspace;
    const shared = this.definitions.get(task?.parentRunId ?? id)?.workspace;
    return shared ?? this.sessions.get(plannerId)?.workspace ?? null;
  }

  /** The split workflow that a task belongs to. */
  parentOf({ task }: Pick<Run, 'task'>): Run | undefined {
    return task && this.runs.get(task.parentRunId);
  }

  tasksOf({ id }: Run): Run[] {
    return [...this.runs.values()].filter(({ task }) => task?.parentRunId === id);
  }

  /** The workflow itself or, for a task, the split workflow that it belongs to. */
  overallOf(run: Run): Run {
    return this.parentOf(run) ?? run;
  }

  /** The workflow, and then its tasks if it has any. */
  withTasks(run: Run): Run[] {
    return [run, ...this.tasksOf(run)];
  }

  /** Whether a supervisor has anything to do. */
  get isBusy(): boolean {
    return (
      [...this.queue].some((each) => !each.quiet && this.sessions.has(each.to) && !this.#isHeldBack(each)) ||
      [...this.sessions.values()].some(({ running, awaitsCheck }) => running || awaitsCheck) ||
      [...this.runs.values()].some(awaitsExamination)
    );
  }

  apply(entry: Entry, at: string): void {
    const { type, data } = entry;
    this.seq++;
    switch (type) {
      case 'session':
        this.#addSession(data, at);
        return;
      case 'workflow':
        this.definitions.set(data.id, data);
        this.runs.set(data.id, {
          ...startRun(data, at),
          reviewerId: this.parentOf(data)?.reviewerId ?? null,
        });
        return;
      case 'handoff':
        this.#handoff(data, at);
        return;
      case 'message': {
        const message = { ...data, queuedAt: at, deliveredAt: null, answeredAt: null };
        this.messages.set(data.id, message);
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
        this.worktrees.set(data.id, { ...this.worktrees.get(data.id), ...data } as WorktreeEntry);
        return;
      case 'role':
        this.#changeRole(data);
        return;
      case 'depends':
      case 'check_due':
      case 'checked':
      case 'turn':
      case 'turn_end':
      case 'launch':
        this.#updateSession(entry, at);
        return;
      default:
        throw unknown(`the entry type "${type}"`);
    }
  }

  #addSession(entry: SessionEntry, at: string): void {
    const { id, member } = entry;
    if (this.sessions.has(id)) return;
    this.sessions.set(id, startMember(entry, at));
    if (entry.replaces) this.#handOver(entry.replaces, id);
    const run = member && this.runs.get(member.runId);
    if (!run) return;
    if (member.role === 'executor') run.executorId = id;
    // The tasks of a split workflow share its reviewer.
    if (member.role === 'reviewer') for (const each of this.withTasks(run)) each.reviewerId = id;
    if (member.role === 'planner') this.#setPlanner(run, id);
  }

  #setPlanner(run: Run, id: string): void {
    run.plannerId = id;
    for (const task of this.tasksOf(run)) Object.assign(task, { plannerId: id, ownerId: id });
  }

  #changeRole({ runId, role, config, holderId }: EntryData['role']): void {
    const run = this.runs.get(runId);
    if (!run) return;
    const changed = role === 'executor' ? [run] : this.withTasks(run);
    for (const each of changed) each.config = { ...each.config, [ROLE_KEYS[role]]: config };
    if (!holderId) return;
    this.#handOver(run.plannerId, holderId);
    this.#setPlanner(run, holderId);
  }

  /** What waits for a launched session goes to the one that takes its place. */
  #handOver(from: string, to: string): void {
    const session = this.sessions.get(from);
    if (!session) return;
    Object.assign(session, { replacedBy: to, awaitsCheck: false });
    for (const message of this.queue) if (message.to === from) message.to = to;
  }

  #handoff(handoff: EntryData['handoff'], at: string): void {
    if (!ACTIONS.has(handoff.action)) throw unknown(`the action "${handoff.action}"`);
    const run = this.runs.get(handoff.runId);
    const applied = run && applyHandoff(run, handoff, at);
    if (!run || !applied) return;
    this.history.push(applied);
    // A stop withdraws all that the workflow has sent, and a fail the request to judge the work.
    for (const message of this.queue) {
      if (message.origin.runId !== run.id) continue;
      const asksForVerdict = message.briefing !== undefined && message.to !== run.executorId;
      if (handoff.action === 'stop' || (handoff.action === 'fail' && asksForVerdict)) this.queue.delete(message);
    }
  }

  #updateSession(entry: MemberEntry, at: string): void {
    const session = this.sessions.get(entry.data.sessionId);
    if (!session) return;
    applyToMember(session, entry, at);
    if (entry.type === 'turn') this.#deliver(session.turn, at);
    if (entry.type === 'turn_end' && entry.data.outcome === 'done') {
      for (const message of this.findMessages(session.turn)) message.answeredAt = at;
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
    if (failedWith(error, 'version_mismatch')) return { tree, isWhole: false };
    throw error;
  }
  return { tree, isWhole: true };
}

function unknown(what: string): ConferError {
  return new ConferError('version_mismatch', `the journal holds ${what}, which this version of Confer does not know`, {
    hint: 'upgrade Confer',
  });
}
