import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { codeOf, findProgram, type Host } from '@confer/host';
import { ConferError } from '@confer/protocol';

const TIMEOUT_MS = 60_000;
const MAX_OUTPUT_MIB = 256;
/** A repository's own settings must neither run a program nor change what is parsed here. */
const SETTINGS = ['core.fsmonitor=false', 'core.quotePath=false', 'log.showSignature=false', 'color.ui=false'];

/** Gives what git printed, or undefined when it refused. */
export type Git = (...args: string[]) => Promise<string | undefined>;

export function gitIn(host: Host, cwd: string): Git {
  const program = findProgram({ programs: ['git'] }, host);
  if (!program) throw new ConferError('unavailable', 'blame needs git, which is not on PATH', { hint: 'install git' });
  const options = {
    cwd,
    env: { HOME: host.home, ...host.env },
    timeout: TIMEOUT_MS,
    maxBuffer: MAX_OUTPUT_MIB * 2 ** 20,
  };
  const common = ['--no-optional-locks', '--literal-pathspecs', ...SETTINGS.flatMap((setting) => ['-c', setting])];

  return async (...args) => {
    try {
      return (await promisify(execFile)(program, [...common, ...args], options)).stdout;
    } catch (error) {
      const hint = 'name a file, and the lines that matter';
      if (codeOf(error) === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER') {
        throw new ConferError('limit', `git ${args[0]} printed over ${MAX_OUTPUT_MIB} MiB`, { hint });
      }
      const timedOut = error instanceof Error && 'killed' in error && error.killed;
      if (timedOut) throw new ConferError('timeout', `git ${args[0]} took over ${TIMEOUT_MS / 1000} s`, { hint });
      return undefined;
    }
  };
}
