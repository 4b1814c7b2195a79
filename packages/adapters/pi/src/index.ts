import { join } from 'node:path';
import { type Adapter, commandAndArgs, defineAdapter, lazyAnswer, lazyRead, lazyRun } from '@confer/adapter-kit';
import { agentFolder, roots } from './places.js';

const pi: Adapter = defineAdapter({
  kind: 'pi',
  programs: ['pi'],
  read: lazyRead({
    version: 3,
    roots,
    list: () => import('./list.js'),
    recheck: () => import('./list.js'),
    describe: () => import('./describe.js'),
    events: () => import('./events.js'),
    textFiles: () => import('./list.js'),
  }),
  answer: lazyAnswer(() => import('./answer.js')),
  run: lazyRun(() => import('./run.js'), 'has no approvals of its own, so its shell commands are not restricted'),
  integrate: {
    sessionVariable: 'PI_SESSION_ID',
    markerVariables: ['PI_CODING_AGENT'],
    resumeCommand: ({ path }) => ['pi', '--session', path],
    startCommand: ({ prompt }) => ({ argv: ['pi', prompt] }),
    skillsFolder: (host) => join(agentFolder(host), 'skills'),
    mcpConfig: (host, command) => ({
      file: join(agentFolder(host), 'mcp.json'),
      format: 'json',
      section: 'mcpServers',
      entry: commandAndArgs(command),
    }),
  },
});

export default pi;
