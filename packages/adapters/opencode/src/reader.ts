import { resolve } from 'node:path';
import { dataFolder, lazyRead, type ReadCapability } from '@confer/adapter-kit';
import type { Stores } from './list.js';

/** Reads opencode's stores, or those of a fork of it that has a data folder and a database variable of its own. */
export function opencodeReader(folderName: string, databaseVariable: string): ReadCapability {
  const stores = async (): Promise<Stores> => (await import('./list.js')).storesOf(folderName);
  return lazyRead({
    version: 3,
    roots(host) {
      const folder = dataFolder(host, folderName);
      const named = host.env[databaseVariable];
      return named && named !== ':memory:' ? [resolve(folder, named), folder] : [folder];
    },
    list: stores,
    stamp: stores,
    recheck: stores,
    describe: () => import('./describe.js'),
    events: () => import('./events.js'),
  });
}
