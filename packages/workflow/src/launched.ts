import type { Context, LaunchedSession } from '@confer/sessions';
import { USER } from './entries.js';
import { entriesOf } from './streams.js';

/** The sessions that Confer started, for the catalog. */
export async function launchedSessions(context: Pick<Context, 'store'>): Promise<LaunchedSession[]> {
  const sessions = new Map<string, LaunchedSession>();
  for (const { at, data } of await entriesOf(context, 'session')) {
    const { id, kind, name, parentId } = data;
    sessions.set(id, { id, kind, name, parentId: parentId === USER ? undefined : parentId, createdAt: at });
  }
  for (const { data } of sessions.size > 0 ? await entriesOf(context, 'launch') : []) {
    const session = sessions.get(data.sessionId);
    if (session && data.cwd) session.cwd = data.cwd;
    if (session && data.nativeId) session.nativeId = data.nativeId;
  }
  return [...sessions.values()];
}
