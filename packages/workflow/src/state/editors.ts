// Work is examined only while nobody can change it. These say who that is.
import type { Run } from '../rules/run.js';
import type { Member } from './member.js';
import type { Tree } from './tree.js';

/** The executors of a workflow and of the tasks beside it, and what they spawned, where they share its files. */
export function editorsOfRun(tree: Tree, run: Run): Member[] {
  const overall = tree.overallOf(run);
  const runIds = new Set(tree.withTasks(overall).map(({ id }) => id));
  const executors = [...tree.sessions.values()].filter(
    ({ member }) => member?.role === 'executor' && runIds.has(member.runId),
  );
  const editors = withEditingDescendants(tree, executors);
  // The whole of a split workflow is made of all its tasks' worktrees.
  return run.config.splitTasks ? editors : editors.filter(({ workspace }) => workspace === tree.workspaceOf(run));
}

export function editorsOfSession(tree: Tree, session: Member): Member[] {
  return withEditingDescendants(tree, [session]).filter(({ workspace }) => workspace === session.workspace);
}

/** The workflows whose reported work a turn of this session may change. A task answers only for its own executor. */
export function runsChangedBy(tree: Tree, session: Member): Run[] {
  const reported = [...tree.runs.values()].filter(({ verification, isExamined }) => verification && isExamined);
  return reported.filter((run) =>
    run.task ? run.executorId === session.id : editorsOfRun(tree, run).includes(session),
  );
}

function withEditingDescendants(tree: Tree, sessions: Member[]): Member[] {
  const family = new Set(sessions.map(({ id }) => id));
  // Parents come before their children.
  for (const { id, parentId } of tree.sessions.values()) if (family.has(parentId)) family.add(id);
  return [...tree.sessions.values()].filter(({ id, access }) => family.has(id) && access === 'edit');
}
