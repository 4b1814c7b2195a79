// A cursor holds a place in each source of changes, so any replica can go on from it.

import { valueAt } from '@confer/host';
import type { Changes, ChangesInput } from '@confer/protocol';
import { type Context, outgoingSessions } from '@confer/sessions';
import type { Journal, Store } from '@confer/store';
import { visible } from './pushed/view.js';

const PAGE = 500;
const POLL_MS = 400;

type Change = Changes['changes'][number];
type Cursor = [pushed: number, shared: number, own: number, time: number];

interface Scan {
  at: number;
  /** By session id: its state, and when that was first seen. */
  seen: Map<string, { state: string; at: number }>;
}

/** All callers share one look at the agents' files, which takes at most a tenth of the time. */
const scans = new WeakMap<Store, { result: Promise<Scan>; nextAt: number }>();

/** What the caller may see that has changed since the cursor. With none, only the cursor of this moment. */
export async function watchChanges(context: Context, { after, timeout = 0 }: ChangesInput): Promise<Changes> {
  const deadline = performance.now() + timeout * 1000;
  const now = await cursorNow(context);
  // A cursor from before a restore can be ahead of the store.
  let cursor = after ? (after.split('.').map((part, at) => Math.min(Number(part), now[at] ?? 0)) as Cursor) : now;
  for (;;) {
    const [changes, next] = await since(context, cursor);
    const left = deadline - performance.now();
    if (changes.length > 0 || left <= 0) return { changes, cursor: next.join('.') };
    cursor = next;
    await context.shared.journal.wait(undefined, cursor[1], Math.min(POLL_MS, left), context.signal);
  }
}

async function cursorNow(context: Context): Promise<Cursor> {
  const { shared, store, visitor } = context;
  const own = visitor ? [0, 0] : [await store.journal.head(), (await scan(context)).at];
  return [await shared.pushed.version(), await shared.journal.head(), ...own] as Cursor;
}

async function since(context: Context, [pushed, shared, own, time]: Cursor): Promise<[Change[], Cursor]> {
  const changes = new Map<string, Change>();
  const add = (type: Change['type'], id: string): unknown => changes.set(`${type} ${id}`, { type, id });

  const version = await context.shared.pushed.version();
  // A removed session has no project any more, so a token that is limited to some does not hear of it.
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
  for (const [id, session] of seen) if (session.at > time) add('session', id);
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

function scan(context: Context): Promise<Scan> {
  const latest = scans.get(context.store);
  if (latest && performance.now() < latest.nextAt) return latest.result;
  async function look(): Promise<Scan> {
    const [started, earlier] = [performance.now(), await latest?.result.catch(() => undefined)];
    try {
      const { sessions } = await outgoingSessions({ ...context, signal: undefined });
      const at = Math.max(context.now().getTime(), (earlier?.at ?? 0) + 1);
      const seen: Scan['seen'] = new Map(
        [...(earlier?.seen ?? [])].map(([id, known]) => [id, known.state ? { state: '', at } : known]),
      );
      for (const { facts, revision, modifiedAt } of sessions) {
        const [state, known] = [`${revision} ${facts.name} ${facts.archived}`, earlier?.seen.get(facts.id)];
        seen.set(facts.id, known?.state === state ? known : { state, at: earlier ? at : Math.min(at, modifiedAt()) });
      }
      return { at, seen };
    } finally {
      current.nextAt = performance.now() + Math.max(POLL_MS, (performance.now() - started) * 9);
    }
  }
  const current = { result: look(), nextAt: Infinity };
  scans.set(context.store, current);
  return current.result;
}
