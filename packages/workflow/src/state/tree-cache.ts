// Questions about all spawns would replay the whole journal, which only grows. So what is derived from each tree is
// saved in `cache/`, with the journal's head at that moment, and a command derives again only the trees that have had
// an entry since. The file is safe to delete. Where it cannot be written, as in a sandbox, answers are just as current.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { attempt, makePrivateFolder, replaceFile } from '@confer/host';
import type { Journal, JournalRecord } from '@confer/store';
import type { WorkflowContext } from '../context.js';
import { treeIdOf } from './streams.js';

/** Replaying fewer records than this is quicker than writing the file. */
const RECORDS_WORTH_SAVING = 300;

export type CacheContext = Pick<WorkflowContext, 'store' | 'conferHome'>;

export interface Derivation<T> {
  file: string;
  /** Changes whenever `derive` would give something else for the same records. */
  version: string;
  derive(treeId: string, records: JournalRecord[]): T;
}

interface Saved<T> {
  version: string;
  head: number;
  /** A record from `head` or later. A journal that lacks it is another one, or was restored from a backup. */
  witness: { key: string; at: string };
  trees: [string, T][];
}

/** What `derive` gives for each tree as it is now, by tree id, oldest first. */
export async function deriveFromEachTree<T>(
  { store: { journal }, conferHome }: CacheContext,
  { file, version, derive }: Derivation<T>,
): Promise<Map<string, T>> {
  const path = join(conferHome, 'cache', file);
  const saved = await readSaved<T>(path, version, journal);
  const trees = new Map(saved?.trees);
  const changes = await journal.since(saved?.head ?? 0, Number.MAX_SAFE_INTEGER);

  let replayed = 0;
  for (const stream of new Set(changes.map((change) => change.stream))) {
    const treeId = treeIdOf(stream);
    if (treeId === undefined) continue;
    const records = await journal.read(stream);
    trees.set(treeId, derive(treeId, records));
    replayed += records.length;
  }

  const last = changes.at(-1);
  if (last && Math.max(replayed, changes.length) >= RECORDS_WORTH_SAVING) {
    const [record] = await journal.read(last.stream, (await journal.head(last.stream)) - 1);
    const witness = { key: record?.key ?? '', at: record?.at ?? '' };
    attempt(() => save(path, { version, head: last.head, witness, trees: [...trees] }));
  }
  return trees;
}

function save<T>(path: string, saved: Saved<T>): void {
  makePrivateFolder(dirname(path));
  replaceFile(path, JSON.stringify(saved));
}

async function readSaved<T>(path: string, version: string, journal: Journal): Promise<Saved<T> | undefined> {
  const saved = attempt((): Saved<T> | null => JSON.parse(readFileSync(path, 'utf8')));
  if (saved?.version !== version) return undefined;
  const witness = await journal.withKey(saved.witness.key);
  return witness?.at === saved.witness.at ? saved : undefined;
}
