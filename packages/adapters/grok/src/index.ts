import { join } from 'node:path';
import {
  type Adapter,
  commandAndArgs,
  defineAdapter,
  type Host,
  hostPath,
  lazyRead,
  lazyRun,
} from '@confer/adapter-kit';

const homeOf = (host: Host): string => hostPath(host, 'GROK_HOME') ?? join(host.home, '.grok');

const grok: Adapter = defineAdapter({
  kind: 'grok',
  programs: ['grok'],
  read: lazyRead({
    version: 3,
    roots: (host) => [homeOf(host)],
    list: () => import('./list.js'),
    describe: () => import('./describe.js'),
    events: () => import('./events.js'),
    textFiles: () => import('./list.js'),
  }),
  answer: {
    sigils: '@',
    command: async (request) => (await import('./answer.js')).command(request, homeOf(request.host)),
    parse: async (stdout, request) => (await import('./answer.js')).parse(stdout, request),
  },
  run: lazyRun(() => import('./run.js')),
  integrate: {
    sessionVariable: 'GROK_SESSION_ID',
    markerVariables: ['GROK_AGENT'],
    resumeCommand: ({ id }) => ['grok', '--resume', id],
    startCommand: ({ prompt }) => ({ argv: ['grok', prompt] }),
    skillsFolder: (host) => join(homeOf(host), 'skills'),
    mcpConfig: (host, command) => ({
      file: join(homeOf(host), 'config.toml'),
      format: 'toml',
      section: 'mcp_servers',
      entry: commandAndArgs(command),
    }),
  },
});

export default grok;
