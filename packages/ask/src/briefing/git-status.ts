import type { Host } from '@confer/adapter-kit';
import { runGit } from '@confer/host/git';

const TIMEOUT_MS = 10_000;

/** The lines of a short status. Undefined outside a repository, and where git is missing or too slow. */
export async function gitStatus(host: Host, cwd: string): Promise<string[] | undefined> {
  const args = ['status', '--short', '--branch', '--untracked-files=normal'];
  const printed = await runGit(host, args, { cwd, timeoutMs: TIMEOUT_MS }).catch(() => undefined);
  if (printed === undefined) return undefined;
  const [branch = '', ...changes] = printed.trimEnd().split('\n');
  return [branch.replace(/^## /, 'branch: '), ...(changes.length > 0 ? changes : ['nothing is uncommitted'])];
}
