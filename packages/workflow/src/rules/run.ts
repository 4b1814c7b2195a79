// A run is one workflow, or one task of a split workflow, as its handoffs have left it.
//
// A run with `verification` ties its completion to a commit. A report leaves the work unexamined. The supervisor then
// records its `commit`, and the `pass` or `fail` of its check, and only then may it be accepted and finished.
// Whatever may have changed the work since is a `recheck`, and a different commit makes earlier passes stale.
import type { ActInput, PlannedTask, RunView, WorkflowConfig } from '@confer/protocol';

export const MEMBER_ROLES = ['planner', 'executor', 'reviewer'] as const;

export type State = RunView['state'];
export type MemberRole = (typeof MEMBER_ROLES)[number];
export type Role = MemberRole | 'owner' | 'system';
/** The moves of members and owners, and then those that only Confer makes. */
export type Action = ActInput['action'] | 'resume' | 'integrate' | 'reopen' | 'commit' | 'pass' | 'fail' | 'recheck';

export interface Definition {
  id: string;
  ownerId: string;
  plannerId: string;
  prompt: string;
  config: WorkflowConfig;
  /** Only a task of a split workflow has these. */
  task?: { parentRunId: string; name: string; dependsOn: string[] };
  /** Without it, as outside a repository, the executor's word is all there is. */
  verification?: { hasCheck: boolean };
  /** What its sessions, branch and commits are named after. */
  title?: string;
}

/** How a check ended: with the command that failed, or else with the last. */
export interface CheckResult {
  command: string;
  /** Null when it was ended, as at its time limit. */
  exitCode: number | null;
  /** The end of it, masked. */
  output: string;
  /** A snapshot from after the check, where that changed files in the user's own directory. */
  leftBehind?: string;
}

/** A verdict is on one commit. That is null outside a repository, where any later turn makes it stale. */
interface OnCommit {
  commit: string | null;
  isStale: boolean;
}

export type Check = CheckResult & OnCommit & { passed: boolean };

export interface Handoff {
  runId: string;
  messageId: string;
  action: Action;
  role: Role;
  by: string;
  /** The workflow's round once this is applied. */
  round: number;
  text: string;
  /** Of a proposal or its confirmation. */
  tasks?: PlannedTask[];
  /** Of `commit`, `pass` and `fail`. */
  commit?: string | null;
  /** Of a `pass` or a `fail`. A `fail` without it is a conflict. */
  check?: CheckResult;
  /** Of a `fail` of a split workflow: the task that must mend it. */
  taskId?: string;
  /** Of a `recheck`: the owner has named other commands. */
  checksChanged?: boolean;
  /** Of a block: what `vflow resume` needs to get past it. */
  remedy?: string[];
}

export interface Run
  extends Definition,
    Pick<RunView, 'state' | 'round' | 'reviewStatus' | 'summary' | 'createdAt' | 'updatedAt'> {
  executorId: string | null;
  reviewerId: string | null;
  /** There is a report in this round. For a split workflow: its tasks are all done. */
  reported: boolean;
  dropped: boolean;
  /** Where `resume` goes back to. */
  blockedFrom: State;
  proposal: { id: string; state: 'pending' | 'confirmed' | 'cancelled' | 'stopped'; tasks: PlannedTask[] } | null;
  remedy: string[];
  commit: string | null;
  /** Nothing can have changed the reported work since `commit` was recorded. */
  isExamined: boolean;
  check: Check | null;
  review: OnCommit | null;
  /** A `fail` that has not yet gone back to an executor. */
  failure: Pick<Handoff, 'text' | 'check' | 'taskId'> | null;
  history: (Handoff & { at: string; state: State })[];
}

/** Null for a role that nobody holds yet. */
export function holderOf(run: Run, role: MemberRole | 'owner'): string | null {
  const holders = { owner: run.ownerId, planner: run.plannerId, executor: run.executorId, reviewer: run.reviewerId };
  return holders[role];
}

export function isOpen({ state }: Run): boolean {
  return state !== 'completed' && state !== 'stopped';
}

/** Whether the work's commit is known, and has passed its check where there is one. */
export function isVerified({ verification, isExamined, check }: Run): boolean {
  if (!verification) return true;
  if (!isExamined) return false;
  return !verification.hasCheck || (check?.passed === true && !check.isStale);
}

/** Whether the next move is the supervisor's. Of a completed workflow, it only notes a later commit. */
export function awaitsExamination(run: Run): boolean {
  if (run.state === 'completed') return run.verification !== undefined && !run.isExamined;
  return (run.state === 'reviewing' || run.state === 'summarizing') && !isVerified(run);
}
