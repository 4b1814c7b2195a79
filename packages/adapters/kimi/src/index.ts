import { join } from 'node:path';
import { type Adapter, defineAdapter, hostPath, lazyRead } from '@confer/adapter-kit';

const kimi: Adapter = defineAdapter({
  kind: 'kimi',
  programs: ['kimi'],
  read: lazyRead({
    version: 1,
    roots: (host) => [hostPath(host, 'KIMI_CODE_HOME') ?? join(host.home, '.kimi-code')],
    list: () => import('./list.js'),
    recheck: () => import('./list.js'),
    describe: () => import('./read.js'),
    events: () => import('./read.js'),
    textFiles: () => import('./list.js'),
  }),
  integrate: {
    markerVariables: [],
    resumeCommand: ({ id }) => ['kimi', '--session', id],
    startCommand: () => ({ argv: ['kimi'], needsPaste: true }),
  },
});

export default kimi;
