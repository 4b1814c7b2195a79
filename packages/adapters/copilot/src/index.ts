import { join } from 'node:path';
import { type Adapter, defineAdapter, hostPath } from '@confer/adapter-kit';
import { answer } from './answer.js';
import { listSessions } from './list.js';

const copilot: Adapter = defineAdapter({
  kind: 'copilot',
  programs: ['copilot'],
  read: {
    version: 2,
    roots: (host) => [hostPath(host, 'COPILOT_HOME') ?? join(host.home, '.copilot')],
    list: async (root) => listSessions(root),
    describe: async (source, checkpoint) => (await import('./describe.js')).describe(source, checkpoint),
    async *events(source, options) {
      yield* (await import('./events.js')).events(source, options);
    },
    textFiles: async ({ path }) => [path],
  },
  answer,
  integrate: {
    sessionVariable: 'COPILOT_AGENT_SESSION_ID',
    markerVariables: ['COPILOT_CLI'],
    resumeCommand: ({ id }) => ['copilot', `--resume=${id}`],
  },
});

export default copilot;
