import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { databaseStamp, type KnownSource, type Listing, walkFiles } from '@confer/adapter-kit';
import type { OpencodeSource } from './records.js';

/** Each release channel has its own. A fork names it after itself. */
const DATABASE_NAME = /^(opencode|kilo)(-.+)?\.db$/;

export function list(root: string): Promise<Listing<OpencodeSource>> {
  return listSessions(root);
}

export async function recheck({ id }: KnownSource, root: string): Promise<OpencodeSource | undefined> {
  return (await listSessions(root, id)).sources[0];
}

/** The older JSON files change in place, so a root that has them has no stamp. */
export function stamp(root: string): string | undefined {
  if (hasFileStore(root)) return undefined;
  return databaseStamp(...databasesIn(root).files.map(({ path }) => path));
}

/** A root is the data folder or one database file. */
function databasesIn(root: string): { files: { path: string }[]; problems: string[] } {
  if (!existsSync(`${root}/.`)) return { files: existsSync(root) ? [{ path: root }] : [], problems: [] };
  return walkFiles(root, { enter: () => false, accept: (name) => DATABASE_NAME.test(name) });
}

function hasFileStore(root: string): boolean {
  return ['storage/session', 'project'].some((store) => existsSync(join(root, store)));
}

/** With `only`, that session alone. */
async function listSessions(root: string, only?: string): Promise<Listing<OpencodeSource>> {
  const found = databasesIn(root);
  const listings: Listing<OpencodeSource>[] = [{ sources: [], problems: found.problems }];
  for (const { path } of found.files) {
    try {
      listings.push((await import('./database-store.js')).listDatabase(path, only));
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
