// A cursor is this machine's own, followed by that of the server that it reads from, if there is one.
import type { Changes, ChangesInput } from '@confer/protocol';
import { hasServer } from '../login/has-server.js';
import { CURSOR_PARTS, watchHere } from './here.js';
import type { FeedContext } from './scan.js';
import { watchServer } from './server.js';

/** What the caller may see that has changed since the cursor. With none, only the cursor of this moment. */
export async function watchChanges(context: FeedContext, { after, timeout = 0 }: ChangesInput): Promise<Changes> {
  const parts = after?.split('.') ?? [];
  const ownCursor = parts.slice(0, CURSOR_PARTS).join('.');
  const serverCursor = parts.slice(CURSOR_PARTS).join('.');
  if (context.visitor || !hasServer(context)) return watchHere(context, ownCursor, timeout);

  if (after === undefined) {
    const now = await Promise.all([watchHere(context, '', 0), watchServer(context, '', 0)]);
    const cursor = joinCursors(now);
    return timeout > 0 ? watchChanges(context, { after: cursor, timeout }) : { changes: [], cursor };
  }

  // The side that answers first ends the other's wait, and that one keeps its cursor.
  const answered = new AbortController();
  const signal = context.signal ? AbortSignal.any([answered.signal, context.signal]) : answered.signal;
  async function waitFor(watch: typeof watchHere, cursor: string): Promise<Changes> {
    try {
      return await watch({ ...context, signal }, cursor, timeout);
    } catch (error) {
      if (answered.signal.aborted) return { changes: [], cursor };
      throw error;
    } finally {
      if (timeout > 0) answered.abort();
    }
  }
  const sides = await Promise.all([waitFor(watchHere, ownCursor), waitFor(watchServer, serverCursor)]);
  return {
    changes: sides.flatMap(({ changes }) => changes),
    cursor: joinCursors(sides),
    refresh: sides.some(({ refresh }) => refresh) || undefined,
  };
}

function joinCursors(sides: Changes[]): string {
  return sides.flatMap(({ cursor }) => cursor || []).join('.');
}
