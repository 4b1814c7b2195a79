import { join } from 'node:path';
import { type Adapter, defineAdapter, type Host, hostPath, lazyRead } from '@confer/adapter-kit';

const homeOf = (host: Host): string => hostPath(host, 'COPILOT_HOME') ?? join(host.home, '.copilot');

const copilot: Adapter = defineAdapter({
  kind: 'copilot',
  programs: ['copilot'],
  read: lazyRead({
    version: 3,
    roots: (host) => [homeOf(host)],
    list: () => import('./list.js'),
    recheck: () => import('./list.js'),
    describe: () => import('./describe.js'),
    events: () => import('./events.js'),
    textFiles: () => import('./list.js'),
  }),
  answer: { command: async (request) => (await import('./answer.js')).command(request, homeOf(request.host)) },
  integrate: {
    sessionVariable: 'COPILOT_AGENT_SESSION_ID',
    markerVariables: ['COPILOT_CLI'],
    resumeCommand: ({ id }) => ['copilot', `--resume=${id}`],
    startCommand: ({ prompt, readable }) => ({
      argv: ['copilot', '--interactive', prompt, ...readable.flatMap((folder) => ['--add-dir', folder])],
    }),
  },
});

export default copilot;
