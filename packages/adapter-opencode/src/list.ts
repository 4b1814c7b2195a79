import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type Host, hostPath, type Listing, walkFiles } from '@confer/adapter-kit';
import type { OpencodeSource } from './records.js';

export function roots(host: Host): string[] {
  const dataFolder = join(hostPath(host, 'XDG_DATA_HOME') ?? join(host.home, '.local', 'share'), 'opencode');
  const named = host.env.OPENCODE_DB;
  return named && named !== ':memory:' ? [resolve(dataFolder, named), dataFolder] : [dataFolder];
}

/** A root is the data folder or one database file. Databases come first, as opencode migrates JSON files into them. */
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
  const storage = join(root, 'storage');
  if (existsSync(join(storage, 'session'))) {
    const migrated = new Set(listings.flatMap(({ sources }) => sources.map(({ id }) => id)));
    listings.push((await import('./file-store.js')).listFiles(storage, migrated));
  }
  return {
    sources: listings.flatMap(({ sources }) => sources),
    problems: listings.flatMap(({ problems }) => problems),
  };
}
