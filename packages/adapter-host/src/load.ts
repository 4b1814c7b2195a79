import type { Adapter } from '@confer/adapter-kit';
import { messageOf } from '@confer/host';
import { proxyOf } from './proxy.js';
import { entryOf, type Place } from './sources.js';
import { Thread } from './thread.js';

/** Its reader is now built in. Settings may still name the example where a checkout had it, and what is left there may not load. */
const FORMER_EXAMPLE = /[\\/]examples[\\/]adapter-gemini([\\/]|$)/;

export interface Loaded {
  source: string;
  adapter?: Adapter;
  /** Why there is none. */
  problem?: string;
  stop(): Promise<void>;
}

/** Never throws: an adapter that cannot be used is named, and costs only itself. */
export async function loadAdapters(
  place: Place,
  sources: readonly string[],
  takenKinds: readonly string[],
): Promise<Loaded[]> {
  const all = await Promise.all(sources.map((source) => load(place, source)));
  const taken = new Set(takenKinds);
  return all.map((loaded) => {
    const kind = loaded.adapter?.kind;
    if (kind && taken.has(kind))
      return { ...loaded, adapter: undefined, problem: `another adapter already has the kind ${kind}` };
    if (kind) taken.add(kind);
    return loaded;
  });
}

async function load(place: Place, source: string): Promise<Loaded> {
  let thread: Thread | undefined;
  const stop = async (): Promise<void> => thread?.stop();
  try {
    thread = new Thread(entryOf(place, source), place.host.env);
    return { source, adapter: await proxyOf(thread), stop };
  } catch (error) {
    await stop();
    return { source, problem: FORMER_EXAMPLE.test(source) ? undefined : messageOf(error), stop };
  }
}
