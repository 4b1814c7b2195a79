// A launched session, as the journal's entries about it add up.
import type { Check } from '../rules/run.js';
import type { Denial, Entry, EntryData, SessionEntry } from './entries.js';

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
  replacedBy?: string;
  /** Of a plain spawn: its latest check, whether one is due, and how many have failed in a row. */
  check?: Check;
  awaitsCheck: boolean;
  failedChecks: number;
}

/** An entry about one launched session. */
export type MemberEntry = Extract<Entry, { data: { sessionId: string } }>;

export function startMember(entry: SessionEntry, at: string): Member {
  return {
    ...entry,
    createdAt: at,
    updatedAt: at,
    launch: {},
    turn: [],
    running: false,
    turns: 0,
    retries: 0,
    proofs: new Set(),
    awaitsCheck: false,
    failedChecks: 0,
  };
}

export function applyToMember(session: Member, { type, data }: MemberEntry, at: string): void {
  session.updatedAt = at;
  switch (type) {
    case 'launch':
      Object.assign(session.launch, data);
      return;
    case 'depends':
      session.startsFrom = [...new Set([...(session.startsFrom ?? []), ...data.workspaces])];
      return;
    case 'check_due':
      session.awaitsCheck = true;
      return;
    case 'checked':
      session.check = { ...data.check, commit: data.commit, passed: data.passed, isStale: false };
      session.awaitsCheck = false;
      session.failedChecks = data.passed ? 0 : session.failedChecks + 1;
      return;
    case 'turn':
      session.awaitsCheck = false;
      if (session.check?.passed) session.check = { ...session.check, isStale: true };
      session.turn = data.messageIds;
      session.running = true;
      session.turns++;
      session.proofs.add(data.proof);
      return;
    case 'turn_end':
      session.running = false;
      session.deniedEarlier = session.lastEnd?.denied;
      session.lastEnd = data;
      session.awaitsCheck = session.hasCheck === true && data.outcome === 'done' && !session.replacedBy;
      session.retries = data.outcome === 'retry' ? session.retries + 1 : 0;
      return;
  }
}
