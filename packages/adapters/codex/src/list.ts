import { join } from 'node:path';
import { hashText, type Listing, parseObject, readTextFile, type Source } from '@confer/adapter-kit';
import { findThreads } from './rollouts.js';

export interface CodexSource extends Source {
  root: string;
  name?: string;
  archived: boolean;
}

export async function listSessions(root: string): Promise<Listing<CodexSource>> {
  const { threads, problems } = await findThreads(root);
  const names = threadNames(root);
  const sources = [...threads].flatMap(([id, rollouts]) => {
    const [newest] = rollouts;
    if (!newest) return [];
    const name = names.get(id);
    const archived = newest.folders[0] === 'archived_sessions';
    const fingerprint = [...rollouts.map((rollout) => rollout.fingerprint), archived, hashText(name ?? '')].join();
    return { id, path: newest.path, fingerprint, root, name, archived };
  });
  return { sources, problems };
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
