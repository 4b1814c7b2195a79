import { join } from 'node:path';
import { type Adapter, defineAdapter, hostPath, lazyRun } from '@confer/adapter-kit';
import { type CodexSource, listSessions } from './list.js';
import { refusalIn } from './refusal.js';

const codex: Adapter = defineAdapter<CodexSource>({
  kind: 'codex',
  programs: ['codex'],
  read: {
    version: 1,
    roots: (host) => [hostPath(host, 'CODEX_HOME') ?? join(host.home, '.codex')],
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
  },
});

export default codex;
