import { join } from 'node:path';
import { type Adapter, defineAdapter, hostPath, lazyRead } from '@confer/adapter-kit';

const droid: Adapter = defineAdapter({
  kind: 'droid',
  programs: ['droid'],
  read: lazyRead({
    version: 1,
    roots: (host) => [join(hostPath(host, 'FACTORY_HOME_OVERRIDE') ?? host.home, '.factory', 'sessions')],
    list: () => import('./list.js'),
    recheck: () => import('./list.js'),
    describe: () => import('./read.js'),
    events: () => import('./read.js'),
    textFiles: () => import('./list.js'),
  }),
  integrate: {
    markerVariables: [],
    resumeCommand: ({ id }) => ['droid', '--resume', id],
    startCommand: ({ prompt }) => ({ argv: ['droid', prompt] }),
  },
});

export default droid;
