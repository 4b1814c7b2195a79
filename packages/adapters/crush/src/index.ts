import { join } from 'node:path';
import { type Adapter, dataFolder, defineAdapter, hostPath, lazyRead } from '@confer/adapter-kit';

const crush: Adapter = defineAdapter({
  kind: 'crush',
  programs: ['crush'],
  read: lazyRead({
    version: 1,
    roots(host) {
      const moved = hostPath(host, 'CRUSH_GLOBAL_DATA');
      const onWindows = join(hostPath(host, 'LOCALAPPDATA') ?? join(host.home, 'AppData', 'Local'), 'crush');
      return moved ? [moved] : [dataFolder(host, 'crush'), onWindows];
    },
    list: () => import('./list.js'),
    stamp: () => import('./stamp.js'),
    recheck: () => import('./list.js'),
    describe: () => import('./read.js'),
    events: () => import('./read.js'),
  }),
  integrate: {
    markerVariables: ['CRUSH'],
    resumeCommand: ({ id }) => ['crush', '--session', id],
    startCommand: () => ({ argv: ['crush'], needsPaste: true }),
  },
});

export default crush;
