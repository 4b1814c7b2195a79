import { join } from 'node:path';
import { type Adapter, commandAndArgs, defineAdapter, filesBelow, lazyRun } from '@confer/adapter-kit';
import { answer } from './answer.js';
import { agentFolder, listSessions, type OmpSource, roots } from './list.js';

const omp: Adapter = defineAdapter<OmpSource>({
  kind: 'omp',
  programs: ['omp'],
  read: {
    version: 2,
    roots,
    list: listSessions,
    describe: async (source) => (await import('./describe.js')).describe(source),
    async *events(source, options) {
      yield* (await import('./events.js')).events(source, options);
    },
    textFiles: async (source) => [
      source.path,
      ...filesBelow(source.outputFolder).filter((path) => path.endsWith('.log')),
    ],
  },
  answer,
  run: lazyRun(() => import('./run.js'), 'has no approvals of its own, so its shell commands are not restricted'),
  integrate: {
    markerVariables: ['OMPCODE'],
    borrowedVariables: ['CLAUDECODE'],
    resumeCommand: ({ id }) => ['omp', '--resume', id],
    skillsFolder: (host) => join(agentFolder(host), 'skills'),
    mcpConfig: (host, command) => ({
      file: join(agentFolder(host), 'mcp.json'),
      format: 'json',
      section: 'mcpServers',
      entry: commandAndArgs(command),
    }),
  },
});

export default omp;
