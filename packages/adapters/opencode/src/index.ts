import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Adapter, defineAdapter, type Host, hostPath, lazyRun } from '@confer/adapter-kit';
import { answer } from './answer.js';
import { listSessions, roots } from './list.js';
import type { OpencodeSource } from './records.js';

const configFolder = (host: Host): string =>
  join(hostPath(host, 'XDG_CONFIG_HOME') ?? join(host.home, '.config'), 'opencode');

const opencode: Adapter = defineAdapter<OpencodeSource>({
  kind: 'opencode',
  programs: ['opencode'],
  read: {
    version: 2,
    roots,
    list: listSessions,
    describe: async (source) => (await import('./describe.js')).describe(source),
    async *events(source) {
      yield* (await import('./events.js')).events(source);
    },
  },
  answer,
  run: lazyRun(() => import('./run.js')),
  integrate: {
    markerVariables: ['OPENCODE', 'OPENCODE_PID'],
    resumeCommand: ({ id }) => ['opencode', '--session', id],
    skillsFolder: (host) => join(configFolder(host), 'skills'),
    mcpConfig: (host, command) => ({
      file: [join(configFolder(host), 'opencode.jsonc')].find(existsSync) ?? join(configFolder(host), 'opencode.json'),
      format: 'json',
      section: 'mcp',
      entry: { type: 'local', command },
    }),
  },
});

export default opencode;
