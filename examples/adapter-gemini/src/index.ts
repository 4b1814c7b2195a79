import { join } from 'node:path';
import { type Adapter, commandAndArgs, defineAdapter, type Host, hostPath } from '@confer/adapter-kit';
import { eventsOf, factsOf } from './conversation.js';
import { type GeminiSource, listSessions } from './list.js';
import { replay } from './replay.js';

const rootOf = (host: Host): string => join(hostPath(host, 'GEMINI_CLI_HOME') ?? host.home, '.gemini');

const gemini: Adapter = defineAdapter<GeminiSource>({
  kind: 'gemini',
  programs: ['gemini'],
  read: {
    version: 1,
    roots: (host) => [rootOf(host)],
    list: async (root) => listSessions(root),
    describe: async (source) => ({ facts: factsOf(source, await replay(source.path)) }),
    async *events({ path }) {
      yield* eventsOf(path, await replay(path));
    },
    textFiles: async ({ path }) => [path],
  },
  integrate: {
    markerVariables: ['GEMINI_CLI'],
    resumeCommand: ({ id }) => ['gemini', '--resume', id],
    skillsFolder: (host) => join(rootOf(host), 'skills'),
    mcpConfig: (host, command) => ({
      file: join(rootOf(host), 'settings.json'),
      format: 'json',
      section: 'mcpServers',
      entry: commandAndArgs(command),
    }),
  },
});

export default gemini;
