// `diff`, `merge`, `clean` and `watch` take a workflow and a plain spawn alike. This is what the two have in common.
import { realpathSync } from 'node:fs';
import { attempt, within } from '@confer/host';
import { ConferError } from '@confer/protocol';
import type { WorkflowContext } from '../context.js';
import { locateWorktree, type Worktree } from '../git/worktrees.js';
import { findRoles } from '../handoffs/decide.js';
import { titleOf } from '../handoffs/names.js';
import type { Run } from '../rules/run.js';
import type { Caller } from '../state/caller.js';
import { USER } from '../state/entries.js';
import { type Grant, readGrant } from '../state/grant.js';
import type { Member } from '../state/member.js';
import { readOverview } from '../state/overview.js';
import { loadTree } from '../state/streams.js';
import type { Tree } from '../state/tree.js';
import { findPlainSpawn, findWorkflow, latestHolder } from './find.js';
import { listWorkspaces } from './status.js';

export type Work = { id: string; title: string; tree: Tree; grant: Grant } & (
  | { run: Run; session?: undefined }
  | { run?: undefined; session: Member }
);

/** What a reference means. Without one: a member's own work, and for anyone else the latest here that `suits`. */
export async function findWork(
  context: WorkflowContext,
  caller: Caller,
  reference: string | undefined,
  suits = (_: Grant): boolean => true,
): Promise<Work> {
  if (reference !== undefined) {
    const plain = await findPlainSpawn(context, reference);
    if (plain) return workOfSession(context, plain.tree, plain.session);
    const { tree, run } = await findWorkflow(context, caller, reference);
    return workOfRun(context, tree, run);
  }
  if (caller.insideTree) {
    const tree = await loadTree(context, caller.insideTree);
    const session = tree.sessions.get(caller.id) as Member;
    const run = tree.runs.get(session.member?.runId ?? '');
    return run ? workOfRun(context, tree, run) : workOfSession(context, tree, session);
  }
  for await (const work of listWorkHere(context, suits)) return work;
  throw new ConferError('not_found', `nothing that this applies to was spawned in ${context.cwd}`, {
    hint: 'name a workflow or a session: `vflow list` and `vstat` show them',
  });
}

/** The spawns that were started in this directory or repository, newest first. Inside a worktree, only its own. */
export async function* listWorkHere(context: WorkflowContext, suits: (grant: Grant) => boolean): AsyncGenerator<Work> {
  const here = attempt(() => realpathSync(context.cwd)) ?? context.cwd;
  const isIn = (folder: string): boolean => within([folder], false)(here);
  for (const treeId of [...(await readOverview(context)).keys()].reverse()) {
    const grant = attempt(() => readGrant(context, treeId));
    if (!grant || !suits(grant)) continue;
    const top = grant.repository?.top ?? grant.top ?? grant.cwd;
    // Outside a repository, a spawn in the home is not "here" for every folder below it.
    const isHere = grant.repository || grant.top ? isIn(top) : here === top;
    if (!isHere && !isIn(`${top}.worktrees`)) continue;
    const tree = await loadTree(context, treeId);
    if (!isHere && ![...tree.worktrees.values()].some(({ path }) => isIn(path))) continue;
    const [run, session] = [tree.runs.get(treeId), tree.sessions.get(treeId)];
    if (run) yield workOfRun(context, tree, run);
    else if (session) yield workOfSession(context, tree, latestHolder(tree, session));
  }
}

function workOfRun(context: WorkflowContext, tree: Tree, run: Run): Work {
  return { id: run.id, title: titleOf(run), tree, run, grant: readGrant(context, tree.id) };
}

function workOfSession(context: WorkflowContext, tree: Tree, session: Member): Work {
  return { id: session.id, title: session.title ?? session.name, tree, session, grant: readGrant(context, tree.id) };
}

export function isOwner({ tree, run, session }: Work, { id }: Caller): boolean {
  return run ? findRoles(tree, run, id).includes('owner') : [USER, session.parentId].includes(id);
}

/** The user's repository is changed only by the owner, and never from inside a launched session. */
export function requireOwner(work: Work, caller: Caller, action: string): void {
  if (isOwner(work, caller) && !caller.insideTree) return;
  throw new ConferError('wrong_role', `wrong role: ${action} is for the owner of "${work.title}"`, {
    hint: caller.insideTree ? 'ask the user to run this' : 'when the user has asked for it, add --as user',
  });
}

export function requireParty(work: Work, caller: Caller): void {
  const isMember = work.run ? findRoles(work.tree, work.run, caller.id).length > 0 : work.id === caller.id;
  if (isMember || isOwner(work, caller) || caller.insideTree === work.tree.id) return;
  throw new ConferError('wrong_role', `wrong role: ${caller.name} has no part in "${work.title}"`, {
    hint: 'when the user has asked for it, add --as user',
  });
}

/** The worktrees that hold the work, in the order of its tasks. */
export function worktreesOf({ tree, grant, run, session }: Work): Worktree[] {
  const ids = run ? listWorkspaces(tree, run) : [session.workspace];
  return ids.flatMap((id) => (id && tree.worktrees.has(id) ? locateWorktree(grant, tree, id) : []));
}
