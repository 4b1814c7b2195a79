import { join } from 'node:path';
import { type Adapter, defineAdapter, hostPath, lazyAnswer, lazyRead } from '@confer/adapter-kit';

const cursor: Adapter = defineAdapter({
  kind: 'cursor',
  // Its newer name, `agent`, is too common to be taken for it.
  programs: ['cursor-agent'],
  read: lazyRead({
    version: 1,
    roots(host) {
      const configHome = hostPath(host, 'XDG_CONFIG_HOME');
      const moved = hostPath(host, 'CURSOR_CONFIG_DIR') ?? (configHome && join(configHome, 'cursor'));
      return [...(moved ? [moved] : []), join(host.home, '.cursor')];
    },
    list: () => import('./sessions.js'),
    describe: () => import('./sessions.js'),
    events: () => import('./sessions.js'),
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
