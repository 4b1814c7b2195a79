// What the user allowed a spawned tree. It lies outside the journal's folder, where no member can change it.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf, writePrivateJson } from '@confer/host';
import { ConferError, type Limits } from '@confer/protocol';
import type { WorkflowContext } from '../context.js';
import { UUID } from './ids.js';

const FORMAT = 1;

export interface Repository {
  top: string;
  /** The folder that all its worktrees share. */
  gitFolder: string;
  baseRef: string | null;
  baseCommit: string;
}

export interface Grant {
  cwd: string;
  allow: string[];
  limits: Limits;
  /** Only where worktrees were asked for. */
  repository?: Repository;
  setup?: string;
  /** The shell commands that the work must pass. */
  checks?: string[];
  /** Where there is a repository but no worktrees: its top folder, and a commit of how it was at the spawn. */
  top?: string;
  snapshot?: string;
}

/** A file of the supervisor's own, beside the grant. */
export function treeFile({ conferHome }: WorkflowContext, treeId: string, ending: string): string {
  if (!UUID.test(treeId)) throw new ConferError('not_found', `"${treeId}" is not a spawned tree`);
  return join(conferHome, 'data', 'spawned', treeId + ending);
}

export function hasGrant(context: WorkflowContext, treeId: string): boolean {
  return UUID.test(treeId) && existsSync(treeFile(context, treeId, '.json'));
}

export function readGrant(context: WorkflowContext, treeId: string): Grant {
  const path = treeFile(context, treeId, '.json');
  let saved: Grant & { format: number };
  try {
    saved = JSON.parse(readFileSync(path, 'utf8'));
  } catch (cause) {
    const hint = 'without it no agent of this tree is started; spawn the task again';
    throw new ConferError('unavailable', `cannot read the grant ${path}: ${messageOf(cause)}`, { hint, cause });
  }
  if (saved.format === FORMAT) return saved;
  throw new ConferError('version_mismatch', `${path} has format ${saved.format}`, { hint: 'upgrade Confer' });
}

export function writeGrant(context: WorkflowContext, treeId: string, grant: Grant): void {
  try {
    writePrivateJson(treeFile(context, treeId, '.json'), { ...grant, format: FORMAT });
  } catch (cause) {
    const hint =
      'agents cannot be started from inside a sandbox: use the MCP tool workflow_spawn (or workflow_resume), which `confer setup` adds, or run this in a terminal';
    throw new ConferError('unavailable', messageOf(cause), { hint, cause });
  }
}

export function withLimits(limits: Limits, changes: Partial<Limits> = {}): Limits {
  return { ...limits, ...Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined)) };
}

/** What members may do, as `vspawn` says it before anything starts. */
export function describeGrant(
  { adapters }: WorkflowContext,
  { allow, checks = [] }: Grant,
  kinds: readonly string[],
  isWorkflow: boolean,
): string[] {
  const who = isWorkflow
    ? 'the executor may edit files in its directory, and the others may read'
    : 'the session may edit files in its directory';
  const more = allow.length > 0 ? ` and run: ${allow.join(', ')}` : "; to let them run more, add --allow 'npm test'";
  const caveats = adapters.flatMap(({ kind, run }) =>
    kinds.includes(kind) && run?.caveat ? `${kind} ${run.caveat}` : [],
  );
  return [`${who}; members may call Confer${more}`, ...caveats, ...describeChecks(checks)];
}

function describeChecks(checks: string[]): string[] {
  if (checks.length === 0) return [];
  return [`check: ${checks.join('; ')} (it runs the code that the agent wrote, with your rights and in no sandbox)`];
}
