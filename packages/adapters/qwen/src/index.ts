import { join } from 'node:path';
import { type Adapter, defineAdapter, hostPath, lazyRead } from '@confer/adapter-kit';

const qwen: Adapter = defineAdapter({
  kind: 'qwen',
  programs: ['qwen'],
  read: lazyRead({
    version: 1,
    roots: (host) => [hostPath(host, 'QWEN_RUNTIME_DIR') ?? hostPath(host, 'QWEN_HOME') ?? join(host.home, '.qwen')],
    list: () => import('./list.js'),
    recheck: () => import('./list.js'),
    describe: () => import('./read.js'),
    events: () => import('./read.js'),
    textFiles: () => import('./list.js'),
  }),
  integrate: {
    sessionVariable: 'QWEN_CODE_SESSION_ID',
    markerVariables: ['QWEN_CODE'],
    resumeCommand: ({ id }) => ['qwen', '--resume', id],
    startCommand: ({ prompt, readable }) => ({
      argv: ['qwen', '-i', prompt, ...readable.flatMap((folder) => ['--include-directories', folder])],
    }),
  },
});

export default qwen;
