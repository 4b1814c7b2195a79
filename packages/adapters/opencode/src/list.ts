import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type Host, hostPath, type Listing, walkFiles } from '@confer/adapter-kit';
import type { OpencodeSource } from './records.js';

export function roots(host: Host): string[] {
  const dataFolder = join(hostPath(host, 'XDG_DATA_HOME') ?? join(host.home, '.local', 'share'), 'opencode');
  const named = host.env.OPENCODE_DB;
  return named && named !== ':memory:' ? [resolve(dataFolder, named), dataFolder] : [dataFolder];
}

/** A root is the data folder or one database file. */
export async function listSessions(root: string): Promise<Listing<OpencodeSource>> {
  const isFolder = existsSync(`${root}/.`);
  const found = isFolder
    ? walkFiles(root, { enter: () => false, accept: (name) => /^opencode(-.+)?\.db$/.test(name) })
    : { files: existsSync(root) ? [{ path: root }] : [], problems: [] };

  const listings: Listing<OpencodeSource>[] = [{ sources: [], problems: found.problems }];
  for (const { path } of found.files) {
    try {
      listings.push((await import('./database-store.js')).listDatabase(path));
    } catch (error) {
      listings.push({ sources: [], problems: [error instanceof Error ? error.message : String(error)] });
    }
  }
  if (['storage/session', 'project'].some((store) => existsSync(join(root, store)))) {
    const migrated = furthestCopies(listings).map(({ id, progress }) => [id, progress.messages] as const);
    listings.push((await import('./file-store.js')).listFiles(root, new Map(migrated)));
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
