import type { WorkflowContext } from '../context.js';

/** A member can write hooks into its worktree, and these commands run outside its sandbox. */
const NO_HOOKS = ['-c', 'core.hooksPath=/dev/null', '-c', 'core.fsmonitor=false'];
/** Settings of the user's that would change what these commands see or print. */
const PLAIN = ['-c', 'core.quotePath=false', '-c', 'color.ui=false', '-c', 'submodule.recurse=false'];
const SHOWN_PATHS = 8;

type GitContext = Pick<WorkflowContext, 'host'>;

interface GitOptions {
  env?: Record<string, string>;
  input?: string;
  /** Exit codes other than 0 that are an answer, and no failure. */
  answers?: number[];
}

/** Runs git in one place, and gives what it printed. */
export type Git = (args: string[], options?: GitOptions) => Promise<string>;

export function gitIn(context: GitContext, cwd: string, firstArgs: string[] = []): Git {
  return (args, options) => runGit(context, cwd, [...firstArgs, ...args], options);
}

async function runGit(
  { host }: GitContext,
  cwd: string,
  args: string[],
  { env, input = '', answers = [] }: GitOptions = {},
): Promise<string> {
  // Loaded on first use, as most commands about workflows need no git.
  const { execa } = await import('execa');
  const inherited = {
    HOME: host.home,
    ...host.env,
    GIT_DIR: undefined,
    GIT_WORK_TREE: undefined,
    GIT_INDEX_FILE: undefined,
  };
  const {
    exitCode = -1,
    stdout,
    stderr,
    shortMessage,
  } = await execa('git', [...NO_HOOKS, ...PLAIN, ...args], {
    cwd,
    // Looking must not take a lock that an agent's own git then runs into.
    env: { ...inherited, GIT_OPTIONAL_LOCKS: '0', ...env },
    extendEnv: false,
    reject: false,
    input,
    // A diff's last line may end in a carriage return, which must stay.
    stripFinalNewline: false,
  });
  if (exitCode === 0 || answers.includes(exitCode)) return stdout.replace(/\n$/, '');
  throw new Error((stderr || stdout || shortMessage || 'git failed').trim());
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
