import { oneLine, shorten } from '@confer/host';
import { maskSecrets } from '@confer/masking';
import { ConferError } from '@confer/protocol';
import type { WorkflowContext } from '../context.js';
import { findRoles } from '../handoffs/decide.js';
import { isOpen, type Run } from '../rules/run.js';
import type { Caller } from '../state/caller.js';
import { USER } from '../state/entries.js';
import { UUID } from '../state/ids.js';
import type { Member } from '../state/member.js';
import { readOverview, workflowsIn } from '../state/overview.js';
import { findTreeId, loadTree } from '../state/streams.js';
import type { Tree } from '../state/tree.js';

const MIN_PREFIX = 4;
const MIN_SESSION_PREFIX = 8;
const WHERE_TO_LOOK = '`vflow list` shows the workflows, and `vstat` also the plain spawns';

export interface FoundWorkflow {
  tree: Tree;
  run: Run;
}

/** The workflow that a reference means or, with none, the one open workflow that the caller is in. */
export async function findWorkflow(
  context: WorkflowContext,
  caller: Caller,
  reference: string | undefined,
  suits = (_: FoundWorkflow): boolean => true,
): Promise<FoundWorkflow> {
  if (reference !== undefined) return findNamedWorkflow(context, reference);
  const [only, ...others] = await findImpliedWorkflows(context, caller, suits);
  if (!only) throw new ConferError('not_found', 'you are in no open workflow', { hint: WHERE_TO_LOOK });
  if (others.length > 0) throw ambiguous('several workflows are open', [only, ...others]);
  return only;
}

async function findNamedWorkflow(context: WorkflowContext, reference: string): Promise<FoundWorkflow> {
  const [only, ...others] = await workflowsWithPrefix(context, reference);
  if (only && others.length > 0) throw ambiguous(`several workflows start with ${reference}`, [only, ...others]);
  if (only) return only;

  const plain = await findPlainSpawn(context, reference);
  if (!plain) throw new ConferError('not_found', `there is no workflow "${reference}"`, { hint: WHERE_TO_LOOK });
  const { id } = plain.session;
  throw new ConferError('not_found', `${reference} is a plain spawn, which has no roles and no handoffs`, {
    hint: `to see it: vflow status ${id}; to stop it: vtell ${id} --steer stop`,
  });
}

async function findImpliedWorkflows(
  context: WorkflowContext,
  caller: Caller,
  suits: (found: FoundWorkflow) => boolean,
): Promise<FoundWorkflow[]> {
  const likely = await likelyWorkflows(context, caller);
  const own = likely.filter((found) => findRoles(found.tree, found.run, caller.id).length > 0 && suits(found));
  const open = own.filter(({ run }) => isOpen(run));
  // A member of just one workflow means it even after its end.
  if (open.length === 0) return own.length === 1 ? own : [];
  // A person means the whole and not its tasks.
  const overall = open.filter(({ run }) => !run.task);
  return caller.id === USER && overall.length > 0 ? overall : open;
}

function ambiguous(message: string, found: FoundWorkflow[]): ConferError {
  const candidates = found.map(({ run }) => ({
    sessionId: run.id,
    ref: run.id,
    name: run.task?.name ?? shorten(oneLine(maskSecrets(run.prompt)), 60),
    kind: run.state,
    cwd: null,
    updatedAt: run.updatedAt,
  }));
  return new ConferError('ambiguous', message, { hint: 'name one by its id', candidates });
}

export async function workflowsWithPrefix(context: WorkflowContext, reference: string): Promise<FoundWorkflow[]> {
  const start = reference.trim().toLowerCase();
  if (UUID.test(start)) {
    const treeId = await findTreeId(context, 'workflow', start);
    return loadWorkflows(context, treeId ? [{ id: start, treeId }] : []);
  }
  const all = start.length >= MIN_PREFIX ? workflowsIn(await readOverview(context)) : [];
  return loadWorkflows(
    context,
    all.filter(({ id }) => id.startsWith(start)),
  );
}

/** The launched session whose id starts so, unless it is a workflow's member. */
export async function findPlainSpawn(
  context: WorkflowContext,
  reference: string,
): Promise<{ tree: Tree; session: Member } | undefined> {
  if (reference.length < MIN_SESSION_PREFIX) return undefined;
  for (const [treeId, { sessions }] of await readOverview(context)) {
    const found = sessions.find(({ id }) => id.startsWith(reference.toLowerCase()));
    if (!found) continue;
    const tree = await loadTree(context, treeId);
    const session = tree.sessions.get(found.id);
    if (session && !session.member) return { tree, session: latestHolder(tree, session) };
  }
  return undefined;
}

/** The session itself or, where it was replaced, the one that has its work now. */
export function latestHolder(tree: Tree, session: Member): Member {
  const successor = tree.sessions.get(session.replacedBy ?? '');
  return successor ? latestHolder(tree, successor) : session;
}

/** Those that a caller can mean without naming one, so that a long history of ended ones is not read. */
async function likelyWorkflows(context: WorkflowContext, { id, insideTree }: Caller): Promise<FoundWorkflow[]> {
  if (insideTree) {
    const tree = await loadTree(context, insideTree);
    return [...tree.runs.values()].map((run) => ({ tree, run }));
  }
  const all = workflowsIn(await readOverview(context));
  const ownTrees = new Set(all.filter(({ memberIds }) => memberIds.includes(id)).map(({ treeId }) => treeId));
  const own = id === USER ? all : all.filter(({ treeId }) => ownTrees.has(treeId));
  const open = own.filter((workflow) => workflow.isOpen);
  if (open.length > 0) return loadWorkflows(context, open);
  // An ended workflow is meant only when it is the caller's only one, and for a person all are theirs.
  return loadWorkflows(context, id === USER && own.length > 1 ? [] : own);
}

export async function loadWorkflows(
  context: WorkflowContext,
  wanted: readonly { id: string; treeId: string }[],
): Promise<FoundWorkflow[]> {
  const trees = new Map<string, Tree>();
  const found: FoundWorkflow[] = [];
  for (const { id, treeId } of wanted) {
    const tree = trees.get(treeId) ?? (await loadTree(context, treeId));
    trees.set(treeId, tree);
    const run = tree.runs.get(id);
    if (run) found.push({ tree, run });
  }
  return found;
}
