import { join } from 'node:path';
import { type Adapter, defineAdapter, hostPath } from '@confer/adapter-kit';
import { answer } from './answer.js';
import { describe, listSessions } from './sessions.js';

const cursor: Adapter = defineAdapter({
  kind: 'cursor',
  // Its newer name, `agent`, is too common to be taken for it.
  programs: ['cursor-agent'],
  read: {
    version: 1,
    roots(host) {
      const configHome = hostPath(host, 'XDG_CONFIG_HOME');
      const moved = hostPath(host, 'CURSOR_CONFIG_DIR') ?? (configHome && join(configHome, 'cursor'));
      return [...(moved ? [moved] : []), join(host.home, '.cursor')];
    },
    list: async (root) => listSessions(root),
    describe: async (source) => describe(source),
    async *events() {},
  },
  answer,
  integrate: {
    sessionVariable: 'CURSOR_CONVERSATION_ID',
    markerVariables: [],
    resumeCommand: ({ id }) => ['cursor-agent', '--resume', id],
  },
});

export default cursor;
