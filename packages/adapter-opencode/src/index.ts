import { type Adapter, defineAdapter, lazyRun } from '@confer/adapter-kit';
import { answer } from './answer.js';
import { listSessions, roots } from './list.js';
import type { OpencodeSource } from './records.js';

const opencode: Adapter = defineAdapter<OpencodeSource>({
  kind: 'opencode',
  programs: ['opencode'],
  read: {
    version: 1,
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
  },
});

export default opencode;
