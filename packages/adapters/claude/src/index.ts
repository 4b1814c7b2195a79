import { join } from 'node:path';
import {
  type Adapter,
  applicationFolders,
  commandAndArgs,
  defineAdapter,
  type Host,
  hostPath,
  lazyAnswer,
  lazyRead,
  lazyRun,
} from '@confer/adapter-kit';

const homeOf = (host: Host): string => hostPath(host, 'CLAUDE_CONFIG_DIR') ?? join(host.home, '.claude');

const claude: Adapter = defineAdapter({
  kind: 'claude',
  programs: ['claude'],
  read: lazyRead({
    version: 3,
    roots: (host) => [homeOf(host), ...applicationFolders(host, 'Claude', 'local-agent-mode-sessions')],
    list: () => import('./list.js'),
    recheck: () => import('./list.js'),
    describe: () => import('./describe.js'),
    events: () => import('./events.js'),
    textFiles: () => import('./list.js'),
  }),
  answer: lazyAnswer(() => import('./answer.js')),
  run: lazyRun(() => import('./run.js')),
  integrate: {
    sessionVariable: 'CLAUDE_CODE_SESSION_ID',
    markerVariables: ['CLAUDECODE'],
    // A Cowork task is not among claude's own sessions, and goes on as a copy.
    resumeCommand: (source) =>
      'taskFile' in source ? ['claude', '--resume', source.path, '--fork-session'] : ['claude', '--resume', source.id],
    startCommand: ({ prompt, readable }) => ({
      argv: ['claude', prompt, ...readable.flatMap((folder) => ['--add-dir', folder])],
    }),
    skillsFolder: (host) => join(homeOf(host), 'skills'),
    mcpConfig: (host, command) => ({
      file: join(hostPath(host, 'CLAUDE_CONFIG_DIR') ?? host.home, '.claude.json'),
      format: 'json',
      section: 'mcpServers',
      entry: commandAndArgs(command),
    }),
    allowRules: (host, { commands, guarded, server, tools }) => ({
      file: join(homeOf(host), 'settings.json'),
      lists: [
        // A rule to ask wins over one that allows.
        { path: ['permissions', 'ask'], rules: guarded.map(({ command, flag }) => `Bash(${command} *${flag}*)`) },
        {
          path: ['permissions', 'allow'],
          rules: [
            ...commands.map((command) => `Bash(${command}:*)`),
            ...tools.map((tool) => `mcp__${server}__${tool}`),
          ],
        },
      ],
    }),
  },
});

export default claude;
