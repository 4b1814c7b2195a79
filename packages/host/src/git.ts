import { type ExecFileException, execFile } from 'node:child_process';
import { devNull } from 'node:os';
import { userEnvironment } from './environment.js';
import type { Host } from './host.js';
import { launchOf } from './launch.js';
import { findProgram } from './programs.js';

const MAX_GIT_OUTPUT_MIB = 256;
/** An agent can write a repository's hooks and settings, and these commands run outside its sandbox. */
const RUNS_NOTHING = [`core.hooksPath=${devNull}`, 'core.fsmonitor=false', 'log.showSignature=false'];
/** Settings of the user's that would change what these commands see or print. */
const PLAIN = ['core.quotePath=false', 'color.ui=false', 'color.status=false', 'submodule.recurse=false'];
const SETTINGS = [...RUNS_NOTHING, ...PLAIN].flatMap((setting) => ['-c', setting]);

export interface GitOptions {
  cwd: string;
  env?: Host['env'];
  input?: string;
  /** Exit codes other than 0 that are an answer, and no failure. */
  answers?: readonly number[];
  timeoutMs?: number;
}

export class GitFailure extends Error {
  constructor(
    readonly reason: 'missing' | 'refused' | 'too slow' | 'too much output',
    message: string,
  ) {
    super(message);
  }
}

/** Runs git on the repository around `cwd`, and gives exactly what it printed. Throws a `GitFailure`. */
export async function runGit(host: Host, args: readonly string[], options: GitOptions): Promise<string> {
  const { cwd, input = '', answers = [], timeoutMs } = options;
  const program = findProgram({ programs: ['git'] }, host);
  if (!program) throw new GitFailure('missing', 'git is not on PATH');
  const { file, args: words, windowsVerbatimArguments } = launchOf([program, ...SETTINGS, ...args], host);
  const env = {
    ...userEnvironment(host),
    // Inside a hook, these name another repository.
    GIT_DIR: undefined,
    GIT_WORK_TREE: undefined,
    GIT_INDEX_FILE: undefined,
    // Looking must not take a lock that an agent's own git then runs into.
    GIT_OPTIONAL_LOCKS: '0',
    ...options.env,
  };
  const limits = { timeout: timeoutMs, maxBuffer: MAX_GIT_OUTPUT_MIB * 2 ** 20 };

  return new Promise((resolve, reject) => {
    const how = { cwd, env, ...limits, windowsHide: true, windowsVerbatimArguments };
    const child = execFile(file, words, how, (error, stdout, stderr) => {
      if (!error || answers.some((code) => code === error.code)) resolve(stdout);
      else reject(failureOf(error, stderr || stdout));
    });
    // Most commands do not read their input.
    child.stdin?.on('error', () => {}).end(input);
  });
}

function failureOf({ code, killed, signal }: ExecFileException, printed: string): GitFailure {
  if (code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER')
    return new GitFailure('too much output', `git printed over ${MAX_GIT_OUTPUT_MIB} MiB`);
  if (killed) return new GitFailure('too slow', 'git took too long');
  return new GitFailure('refused', printed.trim() || `git failed with ${code ?? signal}`);
}
