// Every command loads this file and list.ts, so they import only the kit's light entry.
import { join } from 'node:path';
import { defineAdapter, lazyRead } from '@confer/adapter-kit/manifest';

export default defineAdapter({
  kind: 'myagent',
  read: lazyRead({
    // Raise it when the same files give other results, so that Confer reads them again.
    version: 1,
    roots: ({ home }) => [join(home, '.myagent', 'sessions')],
    list: () => import('./list.js'),
    describe: () => import('./read.js'),
    events: () => import('./read.js'),
  }),
});
