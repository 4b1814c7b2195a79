import { join } from 'node:path';
import { type Adapter, commandAndArgs, defineAdapter, type Host, hostPath, lazyRun } from '@confer/adapter-kit';
import { type CodexSource, listSessions } from './list.js';
import { refusalIn } from './refusal.js';

/** codex starts a server with hardly any of the environment, unless it is told the names. */
const PASSED_ON = [
  'CONFER_HOME',
  'XDG_DATA_HOME',
  'CODEX_HOME',
  'CONFER_URL',
  'CONFER_TOKEN',
  'CONFER_SESSION_ID',
  'CONFER_SESSION_PROOF',
];

const homeOf = (host: Host): string => hostPath(host, 'CODEX_HOME') ?? join(host.home, '.codex');

const codex: Adapter = defineAdapter<CodexSource>({
  kind: 'codex',
  programs: ['codex'],
  read: {
    version: 2,
    roots: (host) => [homeOf(host)],
    list: listSessions,
    describe: async (source) => (await import('./describe.js')).describe(source),
    async *events(source, options) {
      yield* (await import('./events.js')).events(source, options);
    },
    async textFiles(source) {
      const { parts } = await (await import('./lineage.js')).lineageOf(source);
      return parts.map(({ path }) => path);
    },
  },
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
    refusalIn,
  },
  integrate: {
    sessionVariable: 'CODEX_THREAD_ID',
    markerVariables: ['CODEX_SESSION_ID'],
    resumeCommand: ({ id }) => ['codex', 'resume', id],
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
