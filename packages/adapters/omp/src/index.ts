import { join } from 'node:path';
import { type Adapter, commandAndArgs, defineAdapter, lazyAnswer, lazyRead, lazyRun } from '@confer/adapter-kit';
import { agentFolder, roots } from './places.js';

const omp: Adapter = defineAdapter({
  kind: 'omp',
  programs: ['omp'],
  read: lazyRead({
    version: 3,
    roots,
    list: () => import('./list.js'),
    recheck: () => import('./list.js'),
    describe: () => import('./describe.js'),
    events: () => import('./events.js'),
    textFiles: () => import('./list.js'),
  }),
  answer: lazyAnswer(() => import('./answer.js'), { sigils: '@' }),
  run: lazyRun(() => import('./run.js'), 'has no approvals of its own, so its shell commands are not restricted'),
  integrate: {
    markerVariables: ['OMPCODE'],
    borrowedVariables: ['CLAUDECODE'],
    resumeCommand: ({ id }) => ['omp', '--resume', id],
    startCommand: ({ prompt }) => ({ argv: ['omp', prompt] }),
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
