// Lists show every workflow there ever was. One whose tree is at rest looks as it did last time, so that is saved.
import { MASKING_VERSION } from '@confer/masking';
import type { WorkflowStatus } from '@confer/protocol';
import type { JournalRecord } from '@confer/store';
import type { WorkflowContext } from '../context.js';
import { isSupervised } from '../state/lease.js';
import { loadTree } from '../state/streams.js';
import { replayKnown, type Tree } from '../state/tree.js';
import { deriveFromEachTree } from '../state/tree-cache.js';
import { describeLaunch, type Launch } from './details.js';
import { describeWorkflow } from './status.js';

/** Raise it with any change to what `describeWorkflow` or `describeLaunch` give. */
const LAYOUT = 2;
/** Up to this many trees are replayed sooner than the saved views of all are read. */
const FEW_TREES = 50;

export interface TreeListing {
  statuses: WorkflowStatus[];
  launches: Record<string, Launch>;
}

/** How the workflows and sessions of these trees stand, by tree id. */
export async function listTrees(context: WorkflowContext, treeIds: Set<string>): Promise<Map<string, TreeListing>> {
  const atRest = treeIds.size > FEW_TREES ? await listTreesAtRest(context) : undefined;
  const listings = new Map<string, TreeListing>();
  for (const id of treeIds) listings.set(id, atRest?.get(id) ?? (await listNow(context, id)));
  return listings;
}

function listTreesAtRest(context: WorkflowContext): Promise<Map<string, TreeListing | null>> {
  function derive(id: string, records: JournalRecord[]): TreeListing | null {
    const { tree, isWhole } = replayKnown(id, records);
    return isWhole && !tree.isBusy ? describeTree(context, tree, true) : null;
  }
  return deriveFromEachTree(context, { file: 'workflows.json', version: `${LAYOUT}.${MASKING_VERSION}`, derive });
}

async function listNow(context: WorkflowContext, id: string): Promise<TreeListing> {
  const tree = await loadTree(context, id);
  return describeTree(context, tree, await isSupervised(context, tree));
}

function describeTree(context: WorkflowContext, tree: Tree, supervised: boolean): TreeListing {
  const overall = [...tree.runs.values()].filter(({ task }) => !task);
  const sessions = [...tree.sessions.values()];
  return {
    statuses: overall.map((run) => describeWorkflow(tree, run, supervised)),
    launches: Object.fromEntries(sessions.map((session) => [session.id, describeLaunch(context, tree, session)])),
  };
}
