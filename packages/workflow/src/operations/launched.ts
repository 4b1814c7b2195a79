import type { LaunchedSession } from '@confer/sessions';
import { readOverview } from '../state/overview.js';
import type { CacheContext } from '../state/tree-cache.js';

/** The sessions that Confer started, for the catalog. */
export async function launchedSessions(context: CacheContext): Promise<LaunchedSession[]> {
  return [...(await readOverview(context)).values()].flatMap(({ sessions }) => sessions);
}
