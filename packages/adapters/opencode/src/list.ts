import { existsSync, statSync } from 'node:fs';
import { databaseStamp, type KnownSource, type Listing, walkFiles } from '@confer/adapter-kit';
import { fileStoreStamp, hasFileStore } from './file-layout.js';
import type { OpencodeSource } from './records.js';

export interface Stores {
  list(root: string): Promise<Listing<OpencodeSource>>;
  recheck(known: KnownSource, root: string): Promise<OpencodeSource | undefined>;
  stamp(root: string): string;
}

/** The stores of opencode, or of a fork that names its database after itself. */
export function storesOf(program: string): Stores {
  // Each release channel has a database of its own.
  const databaseName = new RegExp(`^(opencode|${program})(-.+)?\\.db$`);
  return {
    list: (root) => listSessions(root, databaseName),
    recheck: async ({ id }, root) => (await listSessions(root, databaseName, id)).sources[0],
    stamp(root) {
      const databases = databaseStamp(...databasesIn(root, databaseName).files.map(({ path }) => path));
      return hasFileStore(root) ? `${databases} ${fileStoreStamp(root)}` : databases;
    },
  };
}

/** A root is the data folder or one database file. */
function databasesIn(root: string, databaseName: RegExp): { files: { path: string }[]; problems: string[] } {
  if (!existsSync(root)) return { files: [], problems: [] };
  if (!statSync(root).isDirectory()) return { files: [{ path: root }], problems: [] };
  return walkFiles(root, { enter: () => false, accept: (name) => databaseName.test(name) });
}

/** With `only`, that session alone. */
async function listSessions(root: string, databaseName: RegExp, only?: string): Promise<Listing<OpencodeSource>> {
  const found = databasesIn(root, databaseName);
  const listings: Listing<OpencodeSource>[] = [{ sources: [], problems: found.problems }];
  for (const { path } of found.files) {
    try {
      listings.push((await import('./database-sessions.js')).listDatabase(path, only));
    } catch (error) {
      listings.push({ sources: [], problems: [error instanceof Error ? error.message : String(error)] });
    }
  }
  if (hasFileStore(root)) {
    const migrated = furthestCopies(listings).map(({ id, progress }) => [id, progress.messages] as const);
    listings.push((await import('./file-store.js')).listFiles(root, new Map(migrated), only));
  }
  return {
    sources: furthestCopies(listings),
    problems: listings.flatMap(({ problems }) => problems),
  };
}

/** Each release channel has a database, and migrations leave their source behind. The copy that went on counts. */
function furthestCopies(listings: Listing<OpencodeSource>[]): OpencodeSource[] {
  const furthest = new Map<string, OpencodeSource>();
  for (const source of listings.flatMap(({ sources }) => sources)) {
    const other = furthest.get(source.id);
    if (!other || wentFurther(source.progress, other.progress)) furthest.set(source.id, source);
  }
  return [...furthest.values()];
}

function wentFurther(one: OpencodeSource['progress'], other: OpencodeSource['progress']): boolean {
  return one.lastMs === other.lastMs ? one.messages > other.messages : one.lastMs > other.lastMs;
}
