import { dirname, join } from 'node:path';
import {
  type Adapter,
  commandAndArgs,
  defineAdapter,
  filesBelow,
  type Host,
  hostPath,
  lazyRun,
} from '@confer/adapter-kit';
import { type GrokSource, listSessions } from './list.js';

const homeOf = (host: Host): string => hostPath(host, 'GROK_HOME') ?? join(host.home, '.grok');

const grok: Adapter = defineAdapter<GrokSource>({
  kind: 'grok',
  programs: ['grok'],
  read: {
    version: 2,
    roots: (host) => [homeOf(host)],
    list: async (root) => listSessions(root),
    describe: async (source) => (await import('./describe.js')).describe(source),
    async *events(source, options) {
      if (source.hasUpdates) yield* (await import('./events.js')).events(source, options);
      else yield* (await import('./chat-history.js')).events(source);
    },
    textFiles: async ({ path }) => [path, ...filesBelow(join(dirname(path), 'terminal'))],
  },
  answer: {
    sigils: '@',
    command: async (request) => (await import('./answer.js')).command(request),
    parse: async (stdout, request) => (await import('./answer.js')).parse(stdout, request),
  },
  run: lazyRun(() => import('./run.js')),
  integrate: {
    sessionVariable: 'GROK_SESSION_ID',
    markerVariables: ['GROK_AGENT'],
    resumeCommand: ({ id }) => ['grok', '--resume', id],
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
