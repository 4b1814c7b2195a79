import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Host } from '@confer/adapter-kit';
import { findProgram } from '@confer/host';

const TIMEOUT_MS = 10_000;
const MAX_OUTPUT_BYTES = 16 * 1024 * 1024;

/** The lines of a short status. Undefined outside a repository, and where git is missing or too slow. */
export async function gitStatus(host: Host, cwd: string): Promise<string[] | undefined> {
  const git = findProgram({ programs: ['git'] }, host);
  if (!git) return undefined;
  const settings = ['core.fsmonitor=false', 'core.quotePath=false', 'color.status=false'].flatMap((each) => [
    '-c',
    each,
  ]);
  const args = ['--no-optional-locks', ...settings, 'status', '--short', '--branch', '--untracked-files=normal'];
  const options = { cwd, env: { HOME: host.home, ...host.env }, timeout: TIMEOUT_MS, maxBuffer: MAX_OUTPUT_BYTES };
  try {
    const { stdout } = await promisify(execFile)(git, args, options);
    const [branch = '', ...changes] = stdout.trimEnd().split('\n');
    return [branch.replace(/^## /, 'branch: '), ...(changes.length > 0 ? changes : ['nothing is uncommitted'])];
  } catch {
    return undefined;
  }
}
