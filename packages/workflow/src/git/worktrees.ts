import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { count } from '@confer/host';
import { ConferError } from '@confer/protocol';
import { execa } from 'execa';
import type { WorkflowContext } from '../context.js';
import type { Grant, Repository } from '../state/grant.js';
import { UUID } from '../state/ids.js';

const SHOWN_CHANGES = 8;
/** A member can write hooks into its worktree, and these commands run outside its sandbox. */
const NO_HOOKS = ['-c', 'core.hooksPath=/dev/null', '-c', 'core.fsmonitor=false', '-c', 'commit.gpgSign=false'];

export interface Worktree {
  path: string;
  branch: string;
  /** Where in it the session works: the same place as the spawn's directory in the repository. */
  cwd: string;
}

export async function inspectRepository(
  context: WorkflowContext,
  cwd: string,
): Promise<{ repository: Repository; leftOut: string[] }> {
  const facts = await git(context, cwd, [
    'rev-parse',
    '--path-format=absolute',
    '--show-toplevel',
    '--git-common-dir',
    'HEAD^{commit}',
    '--symbolic-full-name',
    'HEAD',
  ]).catch((cause: Error) => {
    throw new ConferError('unavailable', `cannot make a worktree of ${cwd}: ${cause.message}`, {
      hint: 'it needs git, and a repository with a commit',
    });
  });
  const [top = '', gitFolder = '', baseCommit = '', ref = ''] = facts.split('\n');
  const changes = (await git(context, top, ['status', '--porcelain']))
    .split('\n')
    .filter(Boolean)
    .map((line) => line.slice(3));
  const listed = `${changes.slice(0, SHOWN_CHANGES).join(', ')}${changes.length > SHOWN_CHANGES ? ', …' : ''}`;
  return {
    repository: { top, gitFolder, baseCommit, baseRef: ref.startsWith('refs/') ? ref : null },
    leftOut:
      changes.length > 0
        ? [
            `worktrees start from ${baseCommit.slice(0, 8)}, and leave out ${count(changes.length, 'uncommitted change')}: ${listed}`,
          ]
        : [],
  };
}

/** Derived from the grant and a checked id alone, so that nothing in the journal can point it elsewhere. */
export function locateWorktree({ repository, cwd }: Grant, id: string): Worktree {
  if (!repository || !UUID.test(id)) throw new Error('the journal names a worktree that the spawn did not allow');
  const name = `confer-${id.slice(0, 8)}`;
  const path = join(dirname(repository.top), `${basename(repository.top)}.worktrees`, name);
  return { path, branch: `confer/${id.slice(0, 8)}`, cwd: join(path, relative(repository.top, cwd)) };
}

/** Makes the worktree unless `readyFile` shows that it was made and prepared. Each step can be repeated after a crash. */
export async function prepareWorktree(
  context: WorkflowContext,
  grant: Grant,
  id: string,
  startsFrom: string[],
  readyFile: string,
  setUp: (cwd: string) => Promise<void>,
): Promise<void> {
  const { path, branch, cwd } = locateWorktree(grant, id);
  const { top, baseCommit } = grant.repository as Repository;
  if (existsSync(readyFile) && existsSync(path)) return;
  if (!existsSync(join(path, '.git'))) {
    const hasBranch = (await git(context, top, ['branch', '--list', branch])) !== '';
    await git(context, top, [
      'worktree',
      'add',
      ...(hasBranch ? ['--force', path, branch] : ['-b', branch, path, baseCommit]),
    ]);
  }
  for (const other of startsFrom)
    await inWorktree(context, grant, id, ['merge', '--no-edit', locateWorktree(grant, other).branch]);
  mkdirSync(cwd, { recursive: true });
  await setUp(cwd);
  writeFileSync(readyFile, '');
}

/** Commits whatever is in a worktree, since an agent's sandbox may not let it. */
export async function commitWorktree(
  context: WorkflowContext,
  grant: Grant,
  id: string,
  message: string,
): Promise<void> {
  if (
    !existsSync(locateWorktree(grant, id).path) ||
    (await inWorktree(context, grant, id, ['status', '--porcelain', '--ignore-submodules=dirty'])) === ''
  )
    return;
  await inWorktree(context, grant, id, ['add', '--all']);
  await inWorktree(context, grant, id, ['commit', '--message', message]);
}

/** The git folder is named outright, because the `.git` file that points to it is the member's to change. */
async function inWorktree(context: WorkflowContext, grant: Grant, id: string, args: string[]): Promise<string> {
  const { path } = locateWorktree(grant, id);
  const { top, gitFolder } = grant.repository as Repository;
  const own = join(gitFolder, 'worktrees', basename(path));
  if (!readFileSync(join(own, 'gitdir'), 'utf8').includes(basename(path)))
    throw new Error(`${own} does not belong to ${path}`);
  const hasIdentity = await git(context, top, ['config', 'user.email']).then(Boolean, () => false);
  const identity = hasIdentity ? [] : ['-c', 'user.name=Confer', '-c', 'user.email=confer@localhost'];
  return git(context, path, [`--git-dir=${own}`, `--work-tree=${path}`, ...identity, ...args]);
}

async function git({ host }: WorkflowContext, cwd: string, args: string[]): Promise<string> {
  const env = { ...host.env, GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };
  const { failed, stdout, stderr, shortMessage } = await execa('git', [...NO_HOOKS, ...args], {
    cwd,
    env,
    extendEnv: false,
    reject: false,
    stdin: 'ignore',
  });
  if (failed) throw new Error((stderr || stdout || shortMessage || 'git failed').trim());
  return stdout;
}
