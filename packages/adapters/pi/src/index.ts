import { join } from 'node:path';
import { type Adapter, commandAndArgs, defineAdapter, lazyRun } from '@confer/adapter-kit';
import { answer } from './answer.js';
import { agentFolder, listSessions, type PiSource, roots } from './list.js';

const pi: Adapter = defineAdapter<PiSource>({
  kind: 'pi',
  programs: ['pi'],
  read: {
    version: 2,
    roots,
    list: listSessions,
    describe: async (source, checkpoint) => (await import('./describe.js')).describe(source, checkpoint),
    async *events(source, options) {
      yield* (await import('./events.js')).events(source, options);
    },
    textFiles: async ({ path }) => [path],
  },
  answer,
  run: lazyRun(() => import('./run.js'), 'has no approvals of its own, so its shell commands are not restricted'),
  integrate: {
    sessionVariable: 'PI_SESSION_ID',
    markerVariables: ['PI_CODING_AGENT'],
    resumeCommand: ({ path }) => ['pi', '--session', path],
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
