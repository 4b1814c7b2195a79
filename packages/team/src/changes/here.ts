// The changes in this machine's store and files. A cursor holds a place in each source of changes, so any replica
// can go on from it.

import { valueAt } from '@confer/host';
import type { Changes } from '@confer/protocol';
import type { Journal } from '@confer/store';
import { visible } from '../pushed/visible.js';
import { type Change, type FeedContext, POLL_MS, scan } from './scan.js';

const PAGE = 500;

interface Cursor {
  /** The version of the pushed sessions. */
  pushed: number;
  /** The head of the journal that replicas share. */
  flows: number;
  /** The head of this machine's own journal. */
  workflows: number;
  /** The time of the last scan. */
  scanned: number;
}

/** In the order in which a cursor's text has them. */
const PARTS = ['pushed', 'flows', 'workflows', 'scanned'] as const;
export const CURSOR_PARTS = PARTS.length;

/** An empty cursor stands for this moment. */
export async function watchHere(context: FeedContext, after: string, timeout: number): Promise<Changes> {
  const deadline = performance.now() + timeout * 1000;
  let cursor = await startingCursor(context, after);
  for (;;) {
    const { changes, next } = await changesSince(context, cursor);
    const result = { changes, cursor: PARTS.map((part) => next[part]).join('.') };
    if (next.pushed > cursor.pushed && (await hasHiddenRemovals(context, cursor.pushed)))
      return { ...result, refresh: true };
    const left = deadline - performance.now();
    if (changes.length > 0 || left <= 0) return result;
    cursor = next;
    await context.shared.journal.wait(undefined, cursor.flows, Math.min(POLL_MS, left), context.signal);
  }
}

async function startingCursor(context: FeedContext, after: string): Promise<Cursor> {
  const { shared, store, visitor } = context;
  const cursor = {
    workflows: visitor ? 0 : await store.journal.head(),
    scanned: visitor ? 0 : (await scan(context)).at,
    pushed: await shared.pushed.version(),
    flows: await shared.journal.head(),
  };
  if (!after) return cursor;
  const given = after.split('.');
  // A cursor from before a restore can be ahead of the store.
  for (const [at, part] of PARTS.entries()) cursor[part] = Math.min(Number(given[at] ?? Infinity), cursor[part]);
  return cursor;
}

/** A removed session has no project any more, so a token that is limited to some must not be told its id. */
async function hasHiddenRemovals({ visitor, shared }: FeedContext, afterVersion: number): Promise<boolean> {
  if (!visitor?.place) return false;
  // In this order, a write in between can cause a needless refresh, but hide no removal.
  const present = await shared.pushed.count({ afterVersion });
  return (await shared.pushed.count({ afterVersion, withRemoved: true })) > present;
}

async function changesSince(context: FeedContext, cursor: Cursor): Promise<{ changes: Change[]; next: Cursor }> {
  const { shared, store, visitor } = context;
  const changes = new Map<string, Change>();
  const add = (type: Change['type'], id: string): unknown => changes.set(`${type} ${id}`, { type, id });

  const sessions = await pushedSince(context, cursor.pushed);
  for (const id of sessions.ids) add('session', id);

  const flows = await streamsSince(shared.journal, cursor.flows, 'flow/');
  for (const id of flows.ids) if (await maySeeFlow(context, id)) add('flow', id);

  const next = { ...cursor, pushed: sessions.version, flows: flows.head };
  if (visitor) return { changes: [...changes.values()], next };

  const trees = await streamsSince(store.journal, cursor.workflows, 'tree/');
  for (const id of trees.ids) add('workflow', id);
  next.workflows = trees.head;

  const { at, seen } = await scan(context);
  for (const sighting of seen.values()) if (sighting.at > cursor.scanned) add(sighting.type, sighting.id);
  next.scanned = Math.max(at, cursor.scanned);
  return { changes: [...changes.values()], next };
}

async function pushedSince(context: FeedContext, afterVersion: number): Promise<{ ids: string[]; version: number }> {
  const { pushed } = context.shared;
  const version = await pushed.version();
  if (version <= afterVersion) return { ids: [], version };
  const sessions = await pushed.find({ ...visible(context), withRemoved: true, afterVersion }, { limit: PAGE });
  const last = sessions.at(-1)?.version ?? 0;
  const hasMore = sessions.length === PAGE;
  return { ids: sessions.map(({ id }) => id), version: hasMore ? last : Math.max(last, version) };
}

async function maySeeFlow({ shared, visitor }: FeedContext, id: string): Promise<boolean> {
  if (!visitor) return true;
  return valueAt(await shared.journal.withKey(`flow/${id}`), ['data', 'owner']) === visitor.user;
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
