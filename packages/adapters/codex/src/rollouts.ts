import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type FoundFile, walkFiles } from '@confer/adapter-kit';

const UUID = '[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}';
const ROLLOUT_NAME = new RegExp(`(${UUID})(?:_(${UUID}))?\\.json(?:l|l\\.zst)?$`, 'i');
const STORES = ['sessions', 'archived_sessions'];

/** One file of a thread. A rewind starts another file for the same thread, with an id of its own. */
export interface Rollout extends FoundFile {
  threadId: string;
  rolloutId: string;
}

/** Each thread's files, newest first. */
export type Threads = Map<string, Rollout[]>;

const lastSeen = new Map<string, Threads>();

/** With `only`, that thread alone. */
export async function findThreads(root: string, only?: string): Promise<{ threads: Threads; problems: string[] }> {
  const isCodexHome = STORES.some((store) => existsSync(join(root, store)));
  const { files, problems } = walkFiles(root, {
    enter: ([top = '']) => !isCodexHome || STORES.includes(top),
    accept(name, folders) {
      if (only && !name.includes(only) && ROLLOUT_NAME.test(name)) return false;
      const isNamedRollout = /^rollout-/i.test(name);
      if (isJsonRollout(name)) return isNamedRollout;
      return /\.jsonl(\.zst)?$/i.test(name) && (isNamedRollout || folders.length > 0);
    },
  });
  const threads: Threads = new Map();
  for (const file of files.sort(newestFirst)) {
    const [, named, suffix] = ROLLOUT_NAME.exec(file.name) ?? [];
    const threadId = named ?? (await idInHeader(file.path));
    if (threadId === undefined) continue;
    const rollouts = threads.get(threadId) ?? [];
    const rolloutId = suffix ?? threadId;
    // While a file is being compressed or archived, both forms exist.
    if (!rollouts.some((other) => other.rolloutId === rolloutId)) rollouts.push({ ...file, threadId, rolloutId });
    threads.set(threadId, rollouts);
  }
  // A fork that is read after this must find its base as it is now.
  if (only) lastSeen.delete(root);
  else lastSeen.set(root, threads);
  return { threads, problems };
}

/** For a file that was renamed. The schemas are slow to load, so an ordinary listing does without them. */
async function idInHeader(path: string): Promise<string | undefined> {
  const { readHeader } = await import('./records.js');
  const header = await readHeader(path).catch(() => undefined);
  return header?.id;
}

export function isJsonRollout(path: string): boolean {
  return /\.json$/i.test(path);
}

/** The threads as last listed, which saves a walk of the whole store for each fork that is read. */
export async function knownThreads(root: string): Promise<Threads> {
  return lastSeen.get(root) ?? (await findThreads(root)).threads;
}

/** A rewind's id is time-ordered, unlike the local time in the name. A plain file leads its compressed twin. */
function newestFirst(a: FoundFile, b: FoundFile): number {
  const [first = '', second = ''] = [a, b].map(({ name }) => ROLLOUT_NAME.exec(name)?.[2] ?? '');
  if (first !== second) return first > second ? -1 : 1;
  return Number(a.name.endsWith('.zst')) - Number(b.name.endsWith('.zst'));
}
