// What the journal holds of a spawned tree: one stream for its sessions, workflows, messages and turns.
import type { Origin, RoleConfig } from '@confer/protocol';
import type { CheckResult, Definition, Handoff, MemberRole } from '../rules/run.js';

export const USER = 'user';
/** In place of an agent: the planner is the session, or the person, that asked for the workflow. */
export const SELF = 'self';

export const ROLE_KEYS = { planner: 'plan', executor: 'exec', reviewer: 'review' } as const;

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
  member?: { runId: string; role: MemberRole };
  /** Identifies the request, so that a retry can be told from another one. */
  request?: string;
  /** What a plain spawn's branch and commits are named after. */
  title?: string;
  /** A plain spawn whose work must pass the grant's checks. */
  hasCheck?: boolean;
  /** The session whose place it takes. */
  replaces?: string;
}

export interface WorkflowEntry extends Definition {
  /** The worktree that its members work in, unless they have their own. */
  workspace?: string | null;
  /** Identifies the request, as a session's does. */
  request?: string;
}

export interface WorktreeEntry {
  id: string;
  path: string;
  branch: string;
  baseRef: string | null;
  baseCommit: string;
  /** Its commit once it held the work that it depends on. */
  startCommit?: string;
  /** The files in which those branches conflicted. */
  conflicts?: string[];
  /** Work that is not on the branch, and where it is. */
  warnings?: string[];
  merged?: { into: string; commit: string; result: string };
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
  /** It starts no turn, and is delivered with the next. */
  quiet?: boolean;
}

/** `lost` is a turn whose supervisor died, and `retry` one that will be tried again. */
export type Outcome = 'done' | 'failed' | 'crashed' | 'timeout' | 'interrupted' | 'lost' | 'retry';

export function isFailure(outcome: Outcome | undefined): boolean {
  return outcome === 'failed' || outcome === 'crashed' || outcome === 'timeout';
}

/** What a permission stopped, and what would help where allowing the command would not. */
export interface Denial {
  at: string;
  /** It was a tool, and no command. */
  isTool?: boolean;
  remedy?: string;
}

export interface EntryData {
  session: SessionEntry;
  workflow: WorkflowEntry;
  handoff: Handoff;
  /** Queued. */
  message: MessageEntry;
  /** Delivered, by starting a turn. `proof` is the hash of the secret by which the session proves who it is. */
  turn: { sessionId: string; messageIds: string[]; proof: string };
  /** Answered, when the outcome is `done`. */
  turn_end: {
    sessionId: string;
    outcome: Outcome;
    reply?: string;
    error?: string;
    denied?: Denial;
    /** The failure is the agent's usage limit. */
    limited?: boolean;
    /** What `vflow resume` needs to get past it. */
    remedy?: string[];
  };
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
  /** A later entry adds to an earlier one. */
  worktree: Pick<WorktreeEntry, 'id'> & Partial<WorktreeEntry>;
  /** More worktrees whose branches a session's own must hold. */
  depends: { sessionId: string; workspaces: string[] };
  /** A plain spawn's work is to be checked again, with no new turn. */
  check_due: { sessionId: string };
  /** The check of a plain spawn. A workflow's is a handoff. */
  checked: { sessionId: string; commit: string | null; passed: boolean; check: CheckResult };
  /** The owner has given a role to another agent or model or, with `holderId`, taken it. */
  role: { runId: string; role: MemberRole; config: RoleConfig; holderId?: string };
}

export type TurnEnd = Omit<EntryData['turn_end'], 'sessionId'>;

export type Entry = { [Type in keyof EntryData]: { type: Type; data: EntryData[Type] } }[keyof EntryData];
