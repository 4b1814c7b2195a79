// Work that an agent did in its worktree, and that a commit of that worktree does not hold.
import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { attempt } from '@confer/host';
import type { WorkflowContext } from '../context.js';
import { type Git, gitIn, listUncommitted, splitPaths } from './git.js';
import type { Worktree } from './worktrees.js';

const SUBMODULE_MODE = '160000';

/** A sentence for each, which says where it is. */
export async function findStrayWork(context: WorkflowContext, git: Git, worktree: Worktree): Promise<string[]> {
  return [...(await findOtherBranches(git, worktree)), ...(await findSubmoduleWork(context, git, worktree))];
}

/** Branches that were committed to in this worktree, and then left. */
async function findOtherBranches(git: Git, { branch }: Worktree): Promise<string[]> {
  const moves = (await git(['reflog', '--format=%H %gs', 'HEAD'])).split('\n');
  const madeHere = new Set(moves.filter((line) => /^\w+ commit/.test(line)).map((line) => line.split(' ')[0]));
  if (madeHere.size === 0) return [];
  const format = '--format=%(objectname) %(refname:lstrip=2)';
  const others = await git(['for-each-ref', format, `--no-merged=refs/heads/${branch}`, 'refs/heads']);
  return others.split('\n').flatMap((line) => {
    const [tip, name] = line.split(' ');
    return madeHere.has(tip) ? `some of the work is on the branch ${name}, and not on ${branch}` : [];
  });
}

export async function findSubmoduleWork(context: WorkflowContext, git: Git, worktree: Worktree): Promise<string[]> {
  const entries = splitPaths(await git(['ls-files', '--stage', '-z']));
  const paths = entries
    .filter((entry) => entry.startsWith(SUBMODULE_MODE))
    .map((entry) => entry.slice(entry.indexOf('\t') + 1));
  const found: string[] = [];
  for (const path of paths) {
    const folder = join(worktree.path, path);
    const what = await describeSubmodule(context, worktree, folder);
    if (what) found.push(`the submodule ${path} has ${what}, which ${worktree.branch} does not hold: see ${folder}`);
  }
  return found;
}

async function describeSubmodule(
  context: WorkflowContext,
  worktree: Worktree,
  folder: string,
): Promise<string | undefined> {
  if (!existsSync(folder) || readdirSync(folder).length === 0) return undefined;
  const pointer = attempt(() => readFileSync(join(folder, '.git'), 'utf8').replace('gitdir:', '').trim());
  const gitFolder = pointer && attempt(() => realpathSync(resolve(folder, pointer)));
  // A repository that the member made itself has its settings, which can name programs. Git is not run in it.
  if (!gitFolder?.startsWith(realpathSync(worktree.gitFolder) + sep)) return 'files of its own';
  const git = gitIn(context, folder, [`--git-dir=${gitFolder}`, `--work-tree=${folder}`]);
  if ((await listUncommitted(git)).length > 0) return 'uncommitted changes';
  const unpushed = await git(['rev-list', '--max-count=1', 'HEAD', '--branches', '--not', '--remotes', '--tags']);
  return unpushed ? 'commits that are nowhere else' : undefined;
}
