import { join } from 'node:path';
import { type Adapter, commandAndArgs, defineAdapter, lazyRead, lazyRun } from '@confer/adapter-kit';
import { homeOf, PASSED_ON } from './home.js';

const codex: Adapter = defineAdapter({
  kind: 'codex',
  programs: ['codex'],
  read: lazyRead({
    version: 3,
    roots: (host) => [homeOf(host)],
    list: () => import('./list.js'),
    recheck: () => import('./list.js'),
    describe: () => import('./describe.js'),
    events: () => import('./events.js'),
    textFiles: () => import('./lineage.js'),
  }),
  answer: {
    // `$name` sends the skill of that name.
    sigils: '$',
    probes: {
      features: { args: ['features', 'list'] },
      servers: { args: ['mcp', 'list', '--json'] },
      models: { args: ['debug', 'models'] },
    },
    command: async (request) => (await import('./answer.js')).command(request),
  },
  run: {
    ...lazyRun(() => import('./run.js'), 'may run any command, inside its sandbox and without the network'),
    refusalIn: async (details) => (await import('./refusal.js')).refusalIn(details),
  },
  integrate: {
    sessionVariable: 'CODEX_THREAD_ID',
    markerVariables: ['CODEX_SESSION_ID'],
    sandboxVariable: 'CODEX_SANDBOX_NETWORK_DISABLED',
    resumeCommand: ({ id }) => ['codex', 'resume', id],
    startCommand: ({ prompt }) => ({ argv: ['codex', prompt] }),
    skillsFolder: (host) => join(homeOf(host), 'skills'),
    mcpConfig: (host, command) => ({
      file: join(homeOf(host), 'config.toml'),
      format: 'toml',
      section: 'mcp_servers',
      entry: { ...commandAndArgs(command), env_vars: PASSED_ON },
    }),
  },
});

export default codex;
