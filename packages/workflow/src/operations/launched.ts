import type { Context, LaunchedSession } from '@confer/sessions';
import { USER } from '../state/entries.js';
import { readEntries } from '../state/streams.js';

/** The sessions that Confer started, for the catalog. */
export async function launchedSessions(context: Pick<Context, 'store'>): Promise<LaunchedSession[]> {
  const sessions = new Map<string, LaunchedSession>();
  for (const { at, data } of await readEntries(context, 'session')) {
    const { id, kind, name, parentId } = data;
    sessions.set(id, { id, kind, name, parentId: parentId === USER ? undefined : parentId, createdAt: at });
  }
  for (const { data } of sessions.size > 0 ? await readEntries(context, 'launch') : []) {
    const session = sessions.get(data.sessionId);
    if (session && data.cwd) session.cwd = data.cwd;
    if (session && data.nativeId) session.nativeId = data.nativeId;
  }
  return [...sessions.values()];
}
