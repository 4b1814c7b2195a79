// After a report, and before anyone judges it: which commit is the work, and does that pass the owner's checks?
import { messageOf } from '@confer/host';
import type { WorkflowContext } from '../context.js';
import { type Conflict, UnfitWork } from '../git/commit.js';
import { gitIn, isCommitId, listPaths } from '../git/git.js';
import { takeSnapshot } from '../git/snapshot.js';
import { directoryOf, locateWorktree } from '../git/worktrees.js';
import { systemMove } from '../handoffs/moves.js';
import {
  handBack,
  recordCheck,
  recordCommit,
  recordFailure,
  recordPlainCheck,
  tasksInOrder,
} from '../handoffs/verdicts.js';
import { awaitsExamination, type CheckResult, type Run } from '../rules/run.js';
import { type Grant, readGrant } from '../state/grant.js';
import type { Member } from '../state/member.js';
import { type Draft, transact } from '../state/streams.js';
import type { Tree } from '../state/tree.js';
import { runChecks } from './commands.js';
import { summarizeError } from './process.js';
import type { Workspaces } from './workspaces.js';

export interface Examination {
  context: WorkflowContext;
  workspaces: Workspaces;
  tree: Tree;
  /** Aborted when the answer is no longer wanted. Nothing is then recorded. */
  signal: AbortSignal;
}

export async function examineRun(examination: Examination, run: Run): Promise<void> {
  const { context, tree, signal } = examination;
  /** Decides on the workflow as it is now, and says whether it still waits for the supervisor. */
  async function record(decide: (draft: Draft, current: Run) => void): Promise<boolean> {
    const { result } = await transact(context, tree.id, (draft) => {
      const current = draft.runs.get(run.id) as Run;
      if (!signal.aborted && awaitsExamination(current)) decide(draft, current);
      return !signal.aborted && awaitsExamination(current);
    });
    return result;
  }

  try {
    const grant = readGrant(context, tree.id);
    const commit = await settleWork(examination, grant, run);
    if (commit !== null && typeof commit === 'object') {
      await record((draft, current) => recordConflict(draft, current, commit, grant));
      return;
    }
    const isCheckDue = await record((draft, current) => {
      if (current.isExamined && current.commit !== commit) systemMove(draft, current, 'recheck', '');
      recordCommit(draft, current, commit);
    });
    if (!isCheckDue) return;
    const result = await check(examination, grant, tree.workspaceOf(run), commit);
    await record((draft, current) => recordCheck(draft, current, commit, result, readGrant(context, tree.id).limits));
  } catch (error) {
    await record((draft, current) => recordObstacle(context, draft, current, error));
  }
}

export async function examineSession(examination: Examination, session: Member): Promise<void> {
  const { context, workspaces, tree, signal } = examination;
  let commit: string | null = null;
  let result: CheckResult;
  let maxRounds = 0;
  try {
    const grant = readGrant(context, tree.id);
    const { workspace } = session;
    commit = workspace ? ((await workspaces.settle(workspace, [])) as string) : await snapshot(context, grant);
    result = await check(examination, grant, workspace, commit);
    maxRounds = readGrant(context, tree.id).limits.maxRounds;
  } catch (error) {
    result = { command: 'the check', exitCode: null, output: summarizeError(messageOf(error)) };
  }
  if (signal.aborted) return;
  await transact(context, tree.id, (draft) =>
    recordPlainCheck(draft, draft.sessions.get(session.id) as Member, commit, result, { maxRounds }),
  );
}

/** The commit of the work, or the conflict that keeps it from having one. Null outside a repository. */
async function settleWork(examination: Examination, grant: Grant, run: Run): Promise<string | null | Conflict> {
  const { context, workspaces, tree, signal } = examination;
  const workspace = tree.workspaceOf(run);
  if (!workspace) {
    const leftBehind = run.check?.leftBehind;
    const commit = await snapshot(context, grant, [run.commit, leftBehind].filter(isCommitId));
    return commit === leftBehind ? run.commit : commit;
  }
  const ofTasks = tasksInOrder(tree, run).flatMap((task) => tree.workspaceOf(task) ?? []);
  const needed = [...ofTasks, ...(tree.sessions.get(run.executorId ?? '')?.startsFrom ?? [])];
  await workspaces.prepare(workspace, [], signal);
  return workspaces.settle(
    workspace,
    needed.filter((other) => other !== workspace),
  );
}

/** Where none can be taken, the work is treated as it is outside a repository. */
async function snapshot(
  context: WorkflowContext,
  { cwd, snapshot: base }: Grant,
  known: string[] = [],
): Promise<string | null> {
  return base ? takeSnapshot(context, gitIn(context, cwd), cwd, known).catch(() => null) : null;
}

async function check(
  { context, workspaces, tree, signal }: Examination,
  grant: Grant,
  workspace: string | null,
  commit: string | null,
): Promise<CheckResult> {
  const result = await runChecks(context, grant, directoryOf(grant, tree, workspace), signal);
  if (workspace) {
    const note = await workspaces.putBack(workspace);
    return note ? { ...result, output: `${result.output}\n${note}`.trim() } : result;
  }
  // Nothing is taken back in the user's own directory, so what the check left must not count as a change.
  const after = commit && (await snapshot(context, grant, [commit]));
  return after && after !== commit ? { ...result, leftBehind: after } : result;
}

function recordConflict(draft: Draft, run: Run, { branch, files }: Conflict, grant: Grant): void {
  if (run.state === 'completed') {
    recordCommit(draft, run, null);
    return;
  }
  const isOnBranch = (task: Run): boolean =>
    locateWorktree(grant, draft, draft.workspaceOf(task) ?? '').branch === branch;
  const text = `The branch ${branch} conflicts with the other work, in ${listPaths(files)}. Resolve that.`;
  recordFailure(draft, run, { text, taskId: tasksInOrder(draft, run).find(isOnBranch)?.id }, grant.limits);
}

/** Blocks the workflow. Where the executor can mend the cause, it gets that to do when the owner resumes. */
function recordObstacle(context: WorkflowContext, draft: Draft, run: Run, error: unknown): void {
  const reason = summarizeError(messageOf(error));
  if (run.state === 'completed') {
    recordCommit(draft, run, null);
    return;
  }
  if (!(error instanceof UnfitWork) || !run.executorId) {
    systemMove(draft, run, 'block', `The work could not be examined: ${reason}`);
    return;
  }
  const text = `The work cannot be taken as it is: ${reason}.`;
  const { limits } = readGrant(context, draft.id);
  systemMove(draft, run, 'fail', text);
  if (run.round >= limits.maxRounds) handBack(draft, run, limits);
  else systemMove(draft, run, 'block', text);
}
