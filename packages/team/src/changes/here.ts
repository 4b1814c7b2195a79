// The changes in this machine's store and files. A cursor holds a place in each source of changes, so any replica
// can go on from it.

import { valueAt } from '@confer/host';
import type { Changes } from '@confer/protocol';
import type { Journal } from '@confer/store';
import { visible } from '../pushed/view.js';
import { type Change, type FeedContext, POLL_MS, scan } from './scan.js';

const PAGE = 500;

type Cursor = [pushed: number, shared: number, own: number, time: number];
export const CURSOR_PARTS = 4;

/** An empty cursor stands for this moment. */
export async function watchHere(context: FeedContext, after: string, timeout: number): Promise<Changes> {
  const deadline = performance.now() + timeout * 1000;
  const now = await cursorNow(context);
  // A cursor from before a restore can be ahead of the store.
  let cursor = after ? (after.split('.').map((part, at) => Math.min(Number(part), now[at] ?? 0)) as Cursor) : now;
  for (;;) {
    const [changes, next] = await since(context, cursor);
    if (next[0] > cursor[0] && (await hasHiddenRemovals(context, cursor[0])))
      return { changes, cursor: next.join('.'), refresh: true };
    const left = deadline - performance.now();
    if (changes.length > 0 || left <= 0) return { changes, cursor: next.join('.') };
    cursor = next;
    await context.shared.journal.wait(undefined, cursor[1], Math.min(POLL_MS, left), context.signal);
  }
}

async function cursorNow(context: FeedContext): Promise<Cursor> {
  const { shared, store, visitor } = context;
  const own = visitor ? [0, 0] : [await store.journal.head(), (await scan(context)).at];
  return [await shared.pushed.version(), await shared.journal.head(), ...own] as Cursor;
}

/** A removed session has no project any more, so a token that is limited to some must not be told its id. */
async function hasHiddenRemovals({ visitor, shared }: FeedContext, afterVersion: number): Promise<boolean> {
  if (!visitor?.place) return false;
  // In this order, a write in between can cause a needless refresh, but hide no removal.
  const present = await shared.pushed.count({ afterVersion });
  return (await shared.pushed.count({ afterVersion, withRemoved: true })) > present;
}

async function since(context: FeedContext, [pushed, shared, own, time]: Cursor): Promise<[Change[], Cursor]> {
  const changes = new Map<string, Change>();
  const add = (type: Change['type'], id: string): unknown => changes.set(`${type} ${id}`, { type, id });

  const version = await context.shared.pushed.version();
  const sessions =
    version > pushed
      ? await context.shared.pushed.find(
          { ...visible(context), withRemoved: true, afterVersion: pushed },
          { limit: PAGE },
        )
      : [];
  for (const { id } of sessions) add('session', id);
  const last = sessions.at(-1)?.version ?? 0;
  const next: Cursor = [sessions.length === PAGE ? last : Math.max(last, version), shared, own, time];

  const flows = await streamsSince(context.shared.journal, shared, 'flow/');
  next[1] = flows.head;
  for (const id of flows.ids) {
    const owner = context.visitor && valueAt(await context.shared.journal.withKey(`flow/${id}`), ['data', 'owner']);
    if (owner === context.visitor?.user) add('flow', id);
  }
  if (context.visitor) return [[...changes.values()], next];

  const trees = await streamsSince(context.store.journal, own, 'tree/');
  const { at, seen } = await scan(context);
  for (const id of trees.ids) add('workflow', id);
  for (const sighting of seen.values()) if (sighting.at > time) add(sighting.type, sighting.id);
  return [[...changes.values()], [next[0], next[1], trees.head, Math.max(at, time)]];
}

async function streamsSince(
  journal: Journal,
  after: number,
  prefix: string,
): Promise<{ ids: Set<string>; head: number }> {
  const records = await journal.since(after, PAGE);
  const ids = records.flatMap(({ stream, type }) =>
    stream.startsWith(prefix) && type !== 'flow.delivered' ? stream.slice(prefix.length) : [],
  );
  return { ids: new Set(ids), head: records.at(-1)?.head ?? after };
}
