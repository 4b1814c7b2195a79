import { resolve } from 'node:path';
import { dataFolder, lazyRead, type ReadCapability } from '@confer/adapter-kit';

/** Reads opencode's stores, or those of a fork of it that has a data folder and a database variable of its own. */
export function opencodeReader(folderName: string, databaseVariable: string): ReadCapability {
  return lazyRead({
    version: 3,
    roots(host) {
      const folder = dataFolder(host, folderName);
      const named = host.env[databaseVariable];
      return named && named !== ':memory:' ? [resolve(folder, named), folder] : [folder];
    },
    list: () => import('./list.js'),
    stamp: () => import('./list.js'),
    recheck: () => import('./list.js'),
    describe: () => import('./describe.js'),
    events: () => import('./events.js'),
  });
}
