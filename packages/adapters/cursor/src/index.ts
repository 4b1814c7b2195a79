import { join } from 'node:path';
import { type Adapter, applicationFolders, defineAdapter, hostPath, lazyAnswer, lazyRead } from '@confer/adapter-kit';

const cursor: Adapter = defineAdapter({
  kind: 'cursor',
  // Its newer name, `agent`, is too common to be taken for it.
  programs: ['cursor-agent'],
  read: lazyRead({
    version: 3,
    roots(host) {
      const configHome = hostPath(host, 'XDG_CONFIG_HOME');
      const moved = hostPath(host, 'CURSOR_CONFIG_DIR') ?? (configHome && join(configHome, 'cursor'));
      // The editor's database comes first, as it has more of a session than that session's exported transcript.
      return [...applicationFolders(host, 'Cursor', 'User'), ...(moved ? [moved] : []), join(host.home, '.cursor')];
    },
    list: () => import('./list.js'),
    stamp: () => import('./list.js'),
    recheck: () => import('./list.js'),
    describe: () => import('./read.js'),
    events: () => import('./read.js'),
  }),
  answer: lazyAnswer(() => import('./answer.js'), { sigils: '@' }),
  integrate: {
    sessionVariable: 'CURSOR_CONVERSATION_ID',
    markerVariables: [],
    resumeCommand: ({ id }) => ['cursor-agent', '--resume', id],
    startCommand: ({ prompt }) => ({ argv: ['cursor-agent', prompt] }),
  },
});

export default cursor;
