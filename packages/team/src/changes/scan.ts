// Some changes are recorded nowhere: an agent writes to its own files, or a supervisor dies. They are found by
// looking again and again, and each gets the time at which it was first seen.
import type { Changes } from '@confer/protocol';
import { type Context, outgoingSessions } from '@confer/sessions';
import type { Store } from '@confer/store';

export const POLL_MS = 400;

export type Change = Changes['changes'][number];

export interface FeedContext extends Context {
  /** The ids of the spawned trees that have work and no supervisor. */
  stalledTrees?(): Promise<string[]>;
}

interface Sighting extends Change {
  /** Empty once it is gone. */
  state: string;
  at: number;
}

interface Scan {
  at: number;
  seen: Map<string, Sighting>;
}

const scans = new WeakMap<Store, { result: Promise<Scan>; nextAt: number }>();

/** All callers share one look, which takes at most a tenth of the time. */
export function scan(context: FeedContext): Promise<Scan> {
  const latest = scans.get(context.store);
  if (latest && performance.now() < latest.nextAt) return latest.result;

  async function lookAndRest(): Promise<Scan> {
    const started = performance.now();
    try {
      return await look(context, await latest?.result.catch(() => undefined));
    } finally {
      current.nextAt = performance.now() + Math.max(POLL_MS, (performance.now() - started) * 9);
    }
  }
  const current = { result: lookAndRest(), nextAt: Infinity };
  scans.set(context.store, current);
  return current.result;
}

async function look(context: FeedContext, earlier: Scan | undefined): Promise<Scan> {
  const { sessions } = await outgoingSessions({ ...context, signal: undefined });
  const stalled = (await context.stalledTrees?.()) ?? [];
  const at = Math.max(context.now().getTime(), (earlier?.at ?? 0) + 1);

  // What is not noted again below has gone.
  const seen: Scan['seen'] = new Map();
  for (const [key, known] of earlier?.seen ?? []) seen.set(key, known.state ? { ...known, state: '', at } : known);
  function note(sighting: Sighting): void {
    const key = `${sighting.type} ${sighting.id}`;
    const known = earlier?.seen.get(key);
    seen.set(key, known?.state === sighting.state ? known : sighting);
  }

  for (const { facts, revision, modifiedAt } of sessions) {
    const state = `${revision} ${facts.name} ${facts.archived}`;
    note({ type: 'session', id: facts.id, state, at: earlier ? at : Math.min(at, modifiedAt()) });
  }
  for (const id of stalled) note({ type: 'workflow', id, state: 'stalled', at });
  return { at, seen };
}
