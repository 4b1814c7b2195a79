// What the journal holds of a spawned tree: one stream for its sessions, workflows, messages and turns.
import type { Origin } from '@confer/protocol';
import type { Definition, Handoff } from '../rules/rules.js';

export const USER = 'user';

/** It names no program, directory or command: the supervisor takes those from the grant, which members cannot write. */
export interface SessionEntry {
  id: string;
  name: string;
  kind: string;
  model: string | null;
  effort: string | null;
  parentId: string;
  /** How many spawns lie between it and a person or an unlaunched session. A workflow's members share the planner's. */
  depth: number;
  access: 'read' | 'edit';
  /** The worktree that it works in, named after the first session to use it. */
  workspace: string | null;
  /** The worktrees whose branches a new one starts with. */
  startsFrom?: string[];
  member?: { runId: string; role: 'planner' | 'executor' | 'reviewer' };
  /** Identifies the request, so that a retry can be told from another one. */
  request?: string;
}

export interface MessageEntry {
  id: string;
  to: string;
  origin: Origin;
  text: string;
  /** What is added for a launched recipient: its role, and the commands for its move. */
  briefing?: string;
  action: string;
  steer?: boolean;
}

/** `lost` is a turn whose supervisor died, and `retry` one that will be tried again. */
export type Outcome = 'done' | 'failed' | 'crashed' | 'timeout' | 'interrupted' | 'lost' | 'retry';

export function isFailure(outcome: Outcome | undefined): boolean {
  return outcome === 'failed' || outcome === 'crashed' || outcome === 'timeout';
}

/** What a permission stopped, and what would help where allowing the command would not. */
export interface Denial {
  at: string;
  remedy?: string;
}

export interface EntryData {
  session: SessionEntry;
  workflow: Definition;
  handoff: Handoff;
  /** Queued. */
  message: MessageEntry;
  /** Delivered, by starting a turn. `proof` is the hash of the secret by which the session proves who it is. */
  turn: { sessionId: string; messageIds: string[]; proof: string };
  /** Answered, when the outcome is `done`. */
  turn_end: { sessionId: string; outcome: Outcome; reply?: string; error?: string; denied?: Denial };
  /** Delivered, by reading the inbox. */
  read: { messageIds: string[] };
  requeue: { messageIds: string[] };
  /** What the supervisor learnt in starting a session. It is shown, and never acted on but for the native id. */
  launch: {
    sessionId: string;
    nativeId?: string | null;
    cwd?: string;
    program?: string;
    env?: string[];
    responding?: boolean;
  };
  worktree: { id: string; path: string; branch: string; baseRef: string | null; baseCommit: string };
}

export type Entry = { [Type in keyof EntryData]: { type: Type; data: EntryData[Type] } }[keyof EntryData];
