// The supervisor's part in git: it makes the worktrees, and puts what agents leave there on their branches.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import type { WorkflowContext } from '../context.js';
import {
  type Conflict,
  commitAll,
  findMarkers,
  isMerging,
  listUnmerged,
  mergeCleanOnes,
  startMerge,
  UnfitWork,
} from '../git/commit.js';
import { findCommit, type Git, listPaths, listUncommitted } from '../git/git.js';
import { takeSnapshot } from '../git/snapshot.js';
import { findStrayWork } from '../git/strays.js';
import { addWorktree, locateWorktree, openWorktree, titleOfWorkspace, type Worktree } from '../git/worktrees.js';
import { titleOf } from '../handoffs/names.js';
import { shortCommit } from '../handoffs/verdicts.js';
import type { EntryData } from '../state/entries.js';
import { type Grant, readGrant, treeFile } from '../state/grant.js';
import type { Member } from '../state/member.js';
import { loadTree, transact } from '../state/streams.js';
import type { Tree } from '../state/tree.js';
import { runCommand } from './commands.js';

interface Place {
  tree: Tree;
  grant: Grant;
  worktree: Worktree;
}

export class Workspaces {
  /** Git commands take turns, since worktrees share their repository's locks. */
  #lastInLine: Promise<unknown> = Promise.resolve();

  constructor(
    readonly context: WorkflowContext,
    readonly treeId: string,
  ) {}

  /** Makes a worktree unless it is ready. Each step can be repeated after a crash. */
  prepare(id: string, startsFrom: string[], signal: AbortSignal): Promise<void> {
    return this.#exclusively(id, async (place) => {
      const { tree, grant, worktree } = place;
      const { path, branch, cwd, repository } = worktree;
      const readyFile = treeFile(this.context, tree.id, `.${id}.ready`);
      if (existsSync(readyFile) && existsSync(path) && tree.worktrees.has(id)) return;
      await addWorktree(this.context, worktree);
      const git = await openWorktree(this.context, worktree);
      await mergeCleanOnes(git, branchesOf(place, startsFrom));
      const { baseRef, baseCommit } = repository;
      await this.#record({ id, path, branch, baseRef, baseCommit, startCommit: await findCommit(git, 'HEAD') });
      mkdirSync(cwd, { recursive: true });
      const setup = grant.setup ? await runCommand(this.context, grant.setup, cwd, signal) : undefined;
      if (setup && setup.exitCode !== 0) throw new Error(`the setup command failed in ${cwd}: ${setup.output}`);
      writeFileSync(readyFile, '');
    });
  }

  /** Before an executor's turn, brings in the branches that it needs. Gives the files that it has to resolve. */
  catchUp({ workspace, startsFrom = [] }: Member): Promise<string[]> {
    if (!workspace || startsFrom.length === 0) return Promise.resolve([]);
    return this.#exclusively(workspace, async (place) => {
      const { tree, worktree } = place;
      const git = await openWorktree(this.context, worktree);
      const known = tree.worktrees.get(workspace)?.conflicts ?? [];
      const open = [...new Set([...(await listUnmerged(git)), ...findMarkers(worktree, known)])];
      if (open.length > 0 || isMerging(worktree)) return open;
      // What is unfit to commit is met again when the work is examined.
      const unfit = await this.#commit(git, place).then(() => undefined, onlyUnfit);
      const conflict = unfit ? undefined : await mergeCleanOnes(git, branchesOf(place, startsFrom));
      if (!conflict) return [];
      await this.#record({ id: workspace, conflicts: [...new Set([...known, ...conflict.files])] });
      return startMerge(git, conflict.branch);
    });
  }

  /** After a turn. A member's open merge stays open, as only its report says that the conflict is resolved. */
  saveWork({ workspace, access, member }: Member): Promise<void> {
    if (!workspace || access !== 'edit') return Promise.resolve();
    return this.#exclusively(workspace, async (place) => {
      if (!existsSync(place.worktree.path) || (member && isMerging(place.worktree))) return;
      await this.#commit(await openWorktree(this.context, place.worktree), place, member?.runId);
    });
  }

  /** Commits reported work, merges the branches that it must hold, and gives its commit or else the conflict. */
  settle(id: string, mustHold: string[]): Promise<string | Conflict> {
    return this.#exclusively(id, async (place) => {
      const git = await openWorktree(this.context, place.worktree);
      await this.#commit(git, place);
      return (await mergeCleanOnes(git, branchesOf(place, mustHold))) ?? git(['rev-parse', 'HEAD']);
    });
  }

  /** Takes back what a check changed, which is no part of the work. Gives a note on where that can still be found. */
  putBack(id: string): Promise<string | undefined> {
    return this.#exclusively(id, async ({ worktree }) => {
      const git = await openWorktree(this.context, worktree);
      const changed = await listUncommitted(git);
      if (changed.length === 0) return undefined;
      // Someone may have edited the worktree by hand meanwhile.
      const saved = await takeSnapshot(this.context, git, worktree.path).catch(() => undefined);
      await git(['reset', '--hard', '--quiet']);
      await git(['clean', '-d', '--force', '--quiet']);
      const where = saved ? `; the commit ${shortCommit(saved)} has them` : '';
      return `[changes made during the check were taken back: ${listPaths(changed)}${where}]`;
    });
  }

  async #commit(git: Git, { tree, worktree }: Place, runId?: string): Promise<void> {
    const { id } = worktree;
    const recorded = tree.worktrees.get(id);
    const unfit = await commitAll(git, worktree, commitMessage(tree, id, runId), recorded?.conflicts).then(
      () => undefined,
      onlyUnfit,
    );
    const warnings = [...(unfit ? [unfit.message] : []), ...(await findStrayWork(this.context, git, worktree))];
    if (recorded && warnings.join() !== (recorded.warnings ?? []).join()) await this.#record({ id, warnings });
    if (unfit) throw unfit;
  }

  async #record(worktree: EntryData['worktree']): Promise<void> {
    await transact(this.context, this.treeId, (draft) => draft.add('worktree', worktree));
  }

  #exclusively<T>(id: string, work: (place: Place) => Promise<T>): Promise<T> {
    const result = this.#lastInLine.then(async () => {
      const tree = await loadTree(this.context, this.treeId);
      const grant = readGrant(this.context, this.treeId);
      return work({ tree, grant, worktree: locateWorktree(grant, tree, id) });
    });
    this.#lastInLine = result.catch(() => {});
    return result;
  }
}

function onlyUnfit(error: unknown): UnfitWork {
  if (error instanceof UnfitWork) return error;
  throw error;
}

function branchesOf({ tree, grant }: Place, workspaces: string[]): string[] {
  return workspaces.map((id) => locateWorktree(grant, tree, id).branch);
}

function commitMessage(tree: Tree, workspace: string, runId = ''): string {
  const run = tree.runs.get(runId) ?? [...tree.runs.values()].find((each) => tree.workspaceOf(each) === workspace);
  if (!run) return titleOfWorkspace(tree, workspace) || 'Work';
  return `${titleOf(run) || 'Work'}${run.round > 1 ? ` (round ${run.round})` : ''}`;
}
