import { join } from 'node:path';
import {
  type Adapter,
  commandAndArgs,
  defineAdapter,
  filesBelow,
  type Host,
  hostPath,
  lazyRun,
} from '@confer/adapter-kit';
import { answer } from './answer.js';
import { type ClaudeSource, listSessions } from './list.js';

const homeOf = (host: Host): string => hostPath(host, 'CLAUDE_CONFIG_DIR') ?? join(host.home, '.claude');

const claude: Adapter = defineAdapter<ClaudeSource>({
  kind: 'claude',
  programs: ['claude'],
  read: {
    version: 2,
    roots: (host) => [homeOf(host)],
    list: async (root) => listSessions(root),
    describe: async (source, checkpoint) => (await import('./describe.js')).describe(source, checkpoint),
    async *events(source, options) {
      yield* (await import('./events.js')).events(source, options);
    },
    textFiles: async (source) => [source.path, ...filesBelow(source.outputFolder)],
  },
  answer,
  run: lazyRun(() => import('./run.js')),
  integrate: {
    sessionVariable: 'CLAUDE_CODE_SESSION_ID',
    markerVariables: ['CLAUDECODE'],
    resumeCommand: ({ id }) => ['claude', '--resume', id],
    skillsFolder: (host) => join(homeOf(host), 'skills'),
    mcpConfig: (host, command) => ({
      file: join(hostPath(host, 'CLAUDE_CONFIG_DIR') ?? host.home, '.claude.json'),
      format: 'json',
      section: 'mcpServers',
      entry: commandAndArgs(command),
    }),
  },
});

export default claude;
