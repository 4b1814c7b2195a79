import type { GitOptions } from '@confer/host/git';
import type { WorkflowContext } from '../context.js';

const SHOWN_PATHS = 8;
/** Where the system itself looks for a program when there is no PATH, as for an embedder that gives no environment. */
const DEFAULT_PATH = '/usr/bin:/bin';

/** Runs git in one place, and gives what it printed, without the last line break. */
export type Git = (args: string[], options?: Omit<GitOptions, 'cwd'>) => Promise<string>;

export function gitIn({ host }: Pick<WorkflowContext, 'host'>, cwd: string, firstArgs: string[] = []): Git {
  const withPath = { ...host, env: { PATH: DEFAULT_PATH, ...host.env } };
  return async (args, options) => {
    // Loaded on first use, as most commands about workflows need no git.
    const { runGit } = await import('@confer/host/git');
    const printed = await runGit(withPath, [...firstArgs, ...args], { ...options, cwd });
    return printed.replace(/\n$/, '');
  };
}

/** Undefined where there is no such commit. */
export async function findCommit(git: Git, name: string): Promise<string | undefined> {
  return (
    (await git(['rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`], { answers: [1] })) ||
    undefined
  );
}

export async function isAncestor(git: Git, ancestor: string, descendant: string): Promise<boolean> {
  return (await git(['rev-list', '--max-count=1', ancestor, `^${descendant}`, '--'])) === '';
}

/** The arguments that let git commit for a user who has not said who they are. */
export async function identityArguments(git: Git): Promise<string[]> {
  const email = await git(['config', 'user.email'], { answers: [1] });
  return email ? [] : ['-c', 'user.name=Confer', '-c', 'user.email=confer@localhost'];
}

/** The changed and the new files, whatever the user's settings hide. Submodules are not looked into. */
export async function listUncommitted(git: Git): Promise<string[]> {
  const flags = ['--porcelain', '-z', '--no-renames', '--untracked-files=normal', '--ignore-submodules=dirty'];
  return splitPaths(await git(['status', ...flags])).map((entry) => entry.slice(3));
}

/** The output of a command that was given `-z`. */
export function splitPaths(output: string): string[] {
  return output.split('\0').filter(Boolean);
}

export function listPaths(paths: readonly string[]): string {
  return `${paths.slice(0, SHOWN_PATHS).join(', ')}${paths.length > SHOWN_PATHS ? ', …' : ''}`;
}

/** A commit's id from the journal, which members can write, must never be taken for an option. */
export function isCommitId(text: string | null | undefined): text is string {
  return /^[\da-f]{40,64}$/.test(text ?? '');
}
