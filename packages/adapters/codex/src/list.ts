import { join } from 'node:path';
import { hashText, type KnownSource, type Listing, parseObject, readTextFile, type Source } from '@confer/adapter-kit';
import { findThreads, type Rollout } from './rollouts.js';

export interface CodexSource extends Source {
  root: string;
  name?: string;
  archived: boolean;
  /** The thread's files from before each rewind. */
  earlierFiles: string[];
}

export async function list(root: string): Promise<Listing<CodexSource>> {
  const { threads, problems } = await findThreads(root);
  const names = threadNames(root);
  const sources = [...threads].flatMap(([id, rollouts]) => sourceOf(root, rollouts, names.get(id)) ?? []);
  return { sources, problems };
}

/** A rewind goes on in a new file, in that day's folder. So the folders are read, but no other thread's file is touched. */
export async function recheck({ id }: KnownSource, root: string): Promise<CodexSource | undefined> {
  const { threads } = await findThreads(root, id);
  return sourceOf(root, threads.get(id) ?? [], threadNames(root).get(id));
}

function sourceOf(root: string, rollouts: Rollout[], name: string | undefined): CodexSource | undefined {
  const [newest, ...earlier] = rollouts;
  if (!newest) return undefined;
  const archived = newest.folders[0] === 'archived_sessions';
  const fingerprint = [...rollouts.map((rollout) => rollout.fingerprint), archived, hashText(name ?? '')].join();
  return {
    id: newest.threadId,
    path: newest.path,
    fingerprint,
    root,
    name,
    archived,
    earlierFiles: earlier.map(({ path }) => path),
  };
}

/** Names are not in the rollouts. The last line for an id wins. */
function threadNames(root: string): Map<string, string> {
  const names = new Map<string, string>();
  for (const line of readTextFile(join(root, 'session_index.jsonl'))?.split(/[\r\n]/) ?? []) {
    const { id, thread_name: name } = parseObject(line) ?? {};
    if (typeof id === 'string' && typeof name === 'string') names.set(id, name);
  }
  return names;
}
