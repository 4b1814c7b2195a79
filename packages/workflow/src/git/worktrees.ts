import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { count, messageOf } from '@confer/host';
import { ConferError } from '@confer/protocol';
import type { WorkflowContext } from '../context.js';
import { titleOf } from '../handoffs/names.js';
import type { Grant, Repository } from '../state/grant.js';
import { UUID } from '../state/ids.js';
import type { Tree } from '../state/tree.js';
import { findCommit, type Git, gitIn, identityArguments, listPaths, listUncommitted } from './git.js';

const SLUG_CHARACTERS = 32;
const BRANCH = /^confer\/([\p{L}\p{M}\p{N}-]+-)?(?<id>[\da-f]{8})$/u;

export interface Worktree {
  id: string;
  path: string;
  branch: string;
  /** Where in it the session works: the same place as the spawn's directory in the repository. */
  cwd: string;
  /** Git's own folder for it. */
  gitFolder: string;
  repository: Repository;
}

export async function inspectRepository(
  context: WorkflowContext,
  cwd: string,
): Promise<{ repository: Repository; leftOut: string[] }> {
  const git = gitIn(context, cwd);
  const paths = ['--path-format=absolute', '--show-toplevel', '--git-common-dir'];
  const facts = await git(['rev-parse', ...paths, 'HEAD^{commit}', '--symbolic-full-name', 'HEAD']).catch(
    async (cause: unknown) => {
      throw await explainNoWorktree(git, cwd, cause);
    },
  );
  const [top = '', gitFolder = '', baseCommit = '', ref = ''] = facts.split('\n');
  const repository = { top, gitFolder, baseCommit, baseRef: ref.startsWith('refs/') ? ref : null };
  const changes = await listUncommitted(git);
  if (changes.length === 0) return { repository, leftOut: [] };
  const amount = count(changes.length, 'uncommitted change');
  return {
    repository,
    leftOut: [`worktrees start from ${baseCommit.slice(0, 8)}, and leave out ${amount}: ${listPaths(changes)}`],
  };
}

async function explainNoWorktree(git: Git, cwd: string, cause: unknown): Promise<ConferError> {
  const refuse = (reason: string, hint: string): ConferError =>
    new ConferError('unavailable', `cannot make a worktree of ${cwd}: ${reason}`, { hint, cause });
  // Outside a repository the look for HEAD fails, where in a new one it finds nothing.
  const hasNoCommit = await findCommit(git, 'HEAD').then(
    (head) => head === undefined,
    () => false,
  );
  if (hasNoCommit) return refuse('its branch has no commit yet', 'commit your files first, or leave out --worktree');
  return refuse(messageOf(cause), 'it needs git, and a repository with a commit; or leave out --worktree');
}

/** The path comes from the grant and a checked id alone, so that nothing in the journal can point it elsewhere. */
export function locateWorktree({ repository, cwd }: Grant, tree: Tree, id: string): Worktree {
  if (!repository || !UUID.test(id)) throw new Error('the journal names a worktree that the spawn did not allow');
  const name = `confer-${id.slice(0, 8)}`;
  const path = join(dirname(repository.top), `${basename(repository.top)}.worktrees`, name);
  return {
    id,
    path,
    branch: nameBranch(tree, id),
    cwd: join(path, relative(repository.top, cwd)),
    gitFolder: join(repository.gitFolder, 'worktrees', name),
    repository,
  };
}

export function directoryOf(grant: Grant, tree: Tree, workspace: string | null): string {
  return workspace ? locateWorktree(grant, tree, workspace).cwd : grant.cwd;
}

/** What the work in a worktree is called. A worktree has the id of the session or the workflow that it was made for. */
export function titleOfWorkspace(tree: Tree, id: string): string {
  const session = tree.sessions.get(id);
  const run = tree.runs.get(session?.member?.runId ?? id);
  return run ? titleOf(run) : (session?.title ?? session?.name ?? '');
}

function nameBranch(tree: Tree, id: string): string {
  const shortId = id.slice(0, 8);
  const recorded = tree.worktrees.get(id)?.branch ?? '';
  if (BRANCH.exec(recorded)?.groups?.id === shortId) return recorded;
  const words =
    titleOfWorkspace(tree, id)
      .toLowerCase()
      .normalize()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const slug = [...words.join('-')].slice(0, SLUG_CHARACTERS).join('').replace(/-$/, '');
  return slug ? `confer/${slug}-${shortId}` : `confer/${shortId}`;
}

/** Does nothing where it is there already. */
export async function addWorktree(context: WorkflowContext, { path, branch, repository }: Worktree): Promise<void> {
  if (existsSync(join(path, '.git'))) return;
  const git = gitIn(context, repository.top);
  const hasBranch = await findCommit(git, `refs/heads/${branch}`);
  await git([
    'worktree',
    'add',
    '--force',
    ...(hasBranch ? [path, branch] : ['-b', branch, path, repository.baseCommit]),
  ]);
}

/** Git's folder is named outright, because the `.git` file that points to it is the member's to change. */
export async function openWorktree(context: WorkflowContext, { path, gitFolder, repository }: Worktree): Promise<Git> {
  if (!readFileSync(join(gitFolder, 'gitdir'), 'utf8').includes(basename(path)))
    throw new Error(`${gitFolder} does not belong to ${path}`);
  const identity = await identityArguments(gitIn(context, repository.top));
  return gitIn(context, path, [
    `--git-dir=${gitFolder}`,
    `--work-tree=${path}`,
    ...identity,
    '-c',
    'commit.gpgSign=false',
  ]);
}
