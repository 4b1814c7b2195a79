import type { ProjectList } from '@confer/protocol';
import type { Context } from './context.js';
import { listSessions } from './operations.js';

const MAX_SESSIONS = 5000;
/** Each spawn has a worktree of its own. The folder that holds a repository's stands for them all. */
const WORKTREE = /(\.worktrees)[\\/].*/;

/** The directories that the newest sessions ran in, the latest first. */
export async function listProjects(context: Context): Promise<ProjectList> {
  const { sessions, nextOffset, warnings } = await listSessions(context, { limit: MAX_SESSIONS });
  const projects = new Set(sessions.flatMap(({ cwd }) => cwd?.replace(WORKTREE, '$1') ?? []));
  return { projects: [...projects], truncated: nextOffset !== null, warnings };
}
