import { join } from 'node:path';
import { type Adapter, defineAdapter, hostPath, lazyRead } from '@confer/adapter-kit';

const continueAdapter: Adapter = defineAdapter({
  kind: 'continue',
  programs: ['cn'],
  read: lazyRead({
    version: 2,
    roots: (host) => [join(hostPath(host, 'CONTINUE_GLOBAL_DIR') ?? join(host.home, '.continue'), 'sessions')],
    list: () => import('./list.js'),
    recheck: () => import('./list.js'),
    describe: () => import('./read.js'),
    events: () => import('./read.js'),
    textFiles: () => import('./list.js'),
  }),
  integrate: {
    markerVariables: [],
    // `--resume` takes no id, and opens whichever session is the latest.
    resumeCommand: ({ id }) => ['cn', '--fork', id],
    startCommand: ({ prompt }) => ({ argv: ['cn', prompt] }),
  },
});

export default continueAdapter;
