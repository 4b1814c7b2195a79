import { oneLine, shorten } from '@confer/host';
import { maskSecrets } from '@confer/masking';
import { ConferError } from '@confer/protocol';
import type { Context } from '@confer/sessions';
import { findRoles } from '../handoffs/decide.js';
import { applyHandoff, isOpen, type Run, startRun } from '../rules/rules.js';
import type { Caller } from '../state/caller.js';
import { USER } from '../state/entries.js';
import { loadTree, readEntries } from '../state/streams.js';
import type { Tree } from '../state/tree.js';

const MIN_PREFIX = 4;

export interface FoundWorkflow {
  tree: Tree;
  run: Run;
}

/** The workflow that a reference means or, with none, the one open workflow that the caller is in. */
export async function findWorkflow(
  context: Context,
  caller: Caller,
  reference: string | undefined,
  suits = (_: FoundWorkflow): boolean => true,
): Promise<FoundWorkflow> {
  const likely = reference === undefined ? await treesToSearch(context, caller) : new Set();
  const isWanted = (id: string, treeId: string): boolean =>
    reference === undefined ? likely.has(treeId) : hasIdPrefix(id, reference);
  const all = await allWorkflows(context, isWanted);
  const own =
    reference === undefined
      ? all.filter(({ tree, run }) => findRoles(tree, run, caller.id).length > 0 && suits({ tree, run }))
      : all;
  const open = own.filter(({ run }) => isOpen(run));
  // A person means the whole and not its tasks. A member of just one workflow means it even after its end.
  const outer = caller.id === USER ? open.filter(({ run }) => !run.task) : open;
  const candidates =
    reference === undefined ? ([outer, open].find(({ length }) => length > 0) ?? (own.length === 1 ? own : [])) : own;

  const [only, other] = candidates;
  if (only && !other) return only;
  if (!only) {
    const message = reference === undefined ? 'you are in no open workflow' : `there is no workflow "${reference}"`;
    throw new ConferError('not_found', message, { hint: '`vflow list` shows the workflows' });
  }
  throw new ConferError(
    'ambiguous',
    reference === undefined ? 'several workflows are open' : `several workflows start with ${reference}`,
    {
      hint: 'name one by its id',
      candidates: candidates.map(({ run }) => ({
        sessionId: run.id,
        ref: run.id,
        name: run.task?.name ?? shorten(oneLine(maskSecrets(run.prompt)), 60),
        kind: run.state,
        cwd: null,
        updatedAt: run.updatedAt,
      })),
    },
  );
}

export function hasIdPrefix(workflowId: string, reference: string): boolean {
  const start = reference.trim().toLowerCase();
  return start.length >= MIN_PREFIX && workflowId.startsWith(start);
}

/** Where the caller's current workflow can be, so that a long history of ended ones is not read. */
async function treesToSearch(context: Context, { insideTree }: Caller): Promise<Set<string>> {
  if (insideTree) return new Set([insideTree]);
  const workflows = await readEntries(context, 'workflow');
  const runs = new Map(workflows.map(({ data, at }) => [data.id, startRun(data, at)]));
  for (const { data, at } of await readEntries(context, 'handoff')) {
    const run = runs.get(data.runId);
    if (run) applyHandoff(run, data, at);
  }
  const open = workflows.filter(({ data }) => isOpen(runs.get(data.id) as Run));
  return new Set((open.length > 0 ? open : workflows).map(({ treeId }) => treeId));
}

/** Oldest first. */
export async function allWorkflows(
  context: Context,
  isWanted = (_id: string, _treeId: string): boolean => true,
): Promise<FoundWorkflow[]> {
  const trees = new Map<string, Tree>();
  const found: FoundWorkflow[] = [];
  for (const { treeId, data } of await readEntries(context, 'workflow')) {
    if (!isWanted(data.id, treeId)) continue;
    const tree = trees.get(treeId) ?? (await loadTree(context, treeId));
    const run = trees.set(treeId, tree).get(treeId)?.runs.get(data.id);
    if (run) found.push({ tree, run });
  }
  return found;
}
