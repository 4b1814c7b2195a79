// What a spawn may do: all that its owner grants, and for a launched session no more than that has itself.
import { realpathSync, statSync } from 'node:fs';
import { absolutePath } from '@confer/host';
import { ConferError, type SpawnInput } from '@confer/protocol';
import type { WorkflowContext } from '../context.js';
import { gitIn } from '../git/git.js';
import { takeSnapshot } from '../git/snapshot.js';
import { inspectRepository } from '../git/worktrees.js';
import { type Grant, withLimits } from '../state/grant.js';
import type { Member } from '../state/member.js';
import type { Tree } from '../state/tree.js';

export async function newGrant(
  context: WorkflowContext,
  input: SpawnInput,
): Promise<{ grant: Grant; leftOut: string[] }> {
  const { allow = [], setup, worktreeMode = 'none' } = input;
  const folder = absolutePath(context, input.cwd ?? '.');
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new ConferError('validation_error', `${folder} is not a directory`);
  if (setup && worktreeMode === 'none')
    throw new ConferError('validation_error', 'a setup command prepares worktrees, and none was asked for', {
      hint: 'add --worktree',
    });
  const cwd = realpathSync(folder);
  const { check: usualChecks, ...usualLimits } = context.config.spawn;
  const grant = {
    cwd,
    allow,
    setup,
    checks: input.check ?? usualChecks,
    limits: withLimits(usualLimits, input.limits),
  };
  if (worktreeMode === 'none') return { grant: { ...grant, ...(await recordStart(context, cwd)) }, leftOut: [] };
  const { repository, leftOut } = await inspectRepository(context, cwd);
  return { grant: { ...grant, repository }, leftOut };
}

/** How the directory is before the work, so that the work can be told from the user's own changes. */
async function recordStart(context: WorkflowContext, cwd: string): Promise<Pick<Grant, 'top' | 'snapshot'>> {
  const git = gitIn(context, cwd);
  // A spawn needs neither git nor a repository.
  const top = await git(['rev-parse', '--show-toplevel']).catch(() => undefined);
  return { top, snapshot: top && (await takeSnapshot(context, git, cwd).catch(() => undefined)) };
}

/** A launched session passes on what it has, and no more. */
export function checkNested(
  context: WorkflowContext,
  tree: Tree,
  parent: Member,
  input: SpawnInput,
  { limits, repository }: Grant,
): void {
  const forbid = (what: string): never => {
    throw new ConferError('forbidden', `a launched session cannot ${what}`, { hint: 'ask the user to run this' });
  };
  if (input.allow?.length || input.setup || Object.values(input.limits ?? {}).some(Boolean))
    forbid('give permissions, limits or a setup command');
  if (input.check) forbid('set or change a check');
  if (input.cwd && absolutePath(context, input.cwd) !== parent.launch.cwd) forbid('spawn in another directory');
  if (input.workflow && parent.access === 'read') forbid('start an executor when it may only read itself');
  if ((input.worktreeMode ?? 'none') !== 'none' && !repository) forbid('make worktrees unless its own spawn had one');
  const raise = (flag: string): string => `the user can raise it: vflow resume ${tree.id} ${flag} <N>`;
  if (parent.depth >= limits.maxDepth)
    throw new ConferError('limit', `sessions may be spawned ${limits.maxDepth} deep`, { hint: raise('--max-depth') });
  const children = [...tree.sessions.values()].filter(({ parentId, request }) => parentId === parent.id && request);
  if (children.length >= limits.maxChildren) {
    throw new ConferError('limit', `one session may spawn ${limits.maxChildren} others`, {
      hint: raise('--max-children'),
    });
  }
}
