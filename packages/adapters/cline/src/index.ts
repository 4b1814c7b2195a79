import { join } from 'node:path';
import { type Adapter, defineAdapter, hostPath, lazyRead } from '@confer/adapter-kit';

const cline: Adapter = defineAdapter({
  kind: 'cline',
  programs: ['cline'],
  read: lazyRead({
    version: 1,
    roots(host) {
      const dataFolder =
        hostPath(host, 'CLINE_DATA_DIR') ?? join(hostPath(host, 'CLINE_DIR') ?? join(host.home, '.cline'), 'data');
      return [hostPath(host, 'CLINE_SESSION_DATA_DIR') ?? join(dataFolder, 'sessions')];
    },
    list: () => import('./list.js'),
    recheck: () => import('./list.js'),
    describe: () => import('./read.js'),
    events: () => import('./read.js'),
    textFiles: () => import('./list.js'),
  }),
  integrate: {
    markerVariables: ['CLINE_CONNECTOR_CLI_LAUNCH'],
    resumeCommand: ({ id }) => ['cline', '--id', id],
    // With a prompt and no mode, cline would go on calling the model until that ends the run.
    startCommand: ({ prompt }) => ({ argv: ['cline', '--act', '-i', prompt] }),
  },
});

export default cline;
