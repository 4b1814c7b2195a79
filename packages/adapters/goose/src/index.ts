import { isAbsolute, join } from 'node:path';
import { type Adapter, dataFolder, defineAdapter, type Host, hostPath, lazyRead } from '@confer/adapter-kit';

function roots(host: Host): string[] {
  const { GOOSE_PATH_ROOT: moved = '' } = host.env;
  if (isAbsolute(moved)) return [join(moved, 'data', 'sessions')];
  return [
    dataFolder(host, 'goose', 'sessions'),
    join(host.home, 'Library', 'Application Support', 'Block', 'goose', 'sessions'),
    join(hostPath(host, 'APPDATA') ?? join(host.home, 'AppData', 'Roaming'), 'Block', 'goose', 'data', 'sessions'),
  ];
}

const goose: Adapter = defineAdapter({
  kind: 'goose',
  programs: ['goose'],
  read: lazyRead({
    version: 1,
    roots,
    list: () => import('./list.js'),
    stamp: () => import('./stamp.js'),
    recheck: () => import('./list.js'),
    describe: () => import('./read.js'),
    events: () => import('./read.js'),
  }),
  integrate: {
    sessionVariable: 'AGENT_SESSION_ID',
    markerVariables: [],
    resumeCommand: ({ id }) => ['goose', 'session', '--resume', '--session-id', id],
    startCommand: ({ prompt }) => ({ argv: ['goose', 'run', '--interactive', '--text', prompt] }),
  },
});

export default goose;
