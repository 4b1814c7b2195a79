// The little that is needed of each tree to tell whether a command has to read it.
import type { LaunchedSession } from '@confer/sessions';
import type { JournalRecord } from '@confer/store';
import { isOpen } from '../rules/run.js';
import { USER } from './entries.js';
import { replayKnown, type Tree } from './tree.js';
import { type CacheContext, deriveFromEachTree } from './tree-cache.js';

export interface WorkflowOverview {
  id: string;
  isOpen: boolean;
  /** For a task, the split workflow that it belongs to. */
  parentId?: string;
  createdAt: string;
  /** The owner, and the sessions that hold its roles. */
  memberIds: string[];
}

export interface TreeOverview {
  sessions: LaunchedSession[];
  workflows: WorkflowOverview[];
  /** Those who have a message waiting. */
  unreadBy: string[];
  /** It has work under way, or entries of a newer Confer, so only the tree itself can say how it stands. */
  isUnsettled: boolean;
  /** When one of its sessions last did something, in Unix milliseconds. */
  activeAt: number;
  turns: number;
}

export function readOverview(context: CacheContext): Promise<Map<string, TreeOverview>> {
  return deriveFromEachTree(context, { file: 'spawned.json', version: '1', derive: summarize });
}

/** All workflows with their trees' ids, oldest first. */
export function workflowsIn(overview: Map<string, TreeOverview>): (WorkflowOverview & { treeId: string })[] {
  const all = [...overview].flatMap(([treeId, { workflows }]) => workflows.map((each) => ({ ...each, treeId })));
  return all.sort((a, b) => Date.parse(a.createdAt) - Date.parse(b.createdAt));
}

/** Turns oldest first into the order of lists: the open ones, and then the newest. */
export function openFirst<Workflow extends WorkflowOverview>(workflows: Workflow[]): Workflow[] {
  return workflows.toReversed().sort((a, b) => Number(b.isOpen) - Number(a.isOpen));
}

function summarize(treeId: string, records: JournalRecord[]): TreeOverview {
  const { tree, isWhole } = replayKnown(treeId, records);
  const sessions = [...tree.sessions.values()];
  return {
    sessions: sessions.map(({ id, kind, name, parentId, createdAt, launch }) => ({
      id,
      kind,
      name,
      parentId: parentId === USER ? undefined : parentId,
      createdAt,
      cwd: launch.cwd,
      nativeId: launch.nativeId ?? undefined,
    })),
    workflows: summarizeWorkflows(tree),
    unreadBy: [...new Set([...tree.queue].map(({ to }) => to))],
    isUnsettled: tree.isBusy || !isWhole,
    activeAt: Math.max(0, ...sessions.map(({ updatedAt }) => Date.parse(updatedAt))),
    turns: sessions.reduce((sum, { turns }) => sum + turns, 0),
  };
}

function summarizeWorkflows(tree: Tree): WorkflowOverview[] {
  return [...tree.runs.values()].map((run) => ({
    id: run.id,
    isOpen: isOpen(run),
    parentId: run.task?.parentRunId,
    createdAt: run.createdAt,
    memberIds: [run.ownerId, run.plannerId, run.executorId, run.reviewerId].filter((id) => id !== null),
  }));
}
