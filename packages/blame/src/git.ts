import type { Host } from '@confer/host';
import { GitFailure, runGit } from '@confer/host/git';
import { ConferError } from '@confer/protocol';

const TIMEOUT_MS = 60_000;
const ASK_FOR_LESS = { hint: 'name a file, and the lines that matter' };

/** Gives what git printed, or undefined when it refused. */
export type Git = (...args: string[]) => Promise<string | undefined>;

export function gitIn(host: Host, cwd: string): Git {
  // The repository is the one that the user's own git would look at.
  const { GIT_DIR, GIT_WORK_TREE } = host.env;
  const options = { cwd, env: { GIT_DIR, GIT_WORK_TREE }, timeoutMs: TIMEOUT_MS };

  return async (...args) => {
    try {
      return await runGit(host, ['--literal-pathspecs', ...args], options);
    } catch (error) {
      const failure = error instanceof GitFailure ? error : undefined;
      switch (failure?.reason) {
        case 'missing':
          throw new ConferError('unavailable', 'blame needs git, which is not on PATH', { hint: 'install git' });
        case 'too much output':
          throw new ConferError('limit', failure.message, ASK_FOR_LESS);
        case 'too slow':
          throw new ConferError('timeout', `git ${args[0]} took over ${TIMEOUT_MS / 1000} s`, ASK_FOR_LESS);
        default:
          return undefined;
      }
    }
  };
}
