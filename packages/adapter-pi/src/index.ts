import { type Adapter, defineAdapter } from '@confer/adapter-kit';
import { answer } from './answer.js';
import { listSessions, roots } from './list.js';

const pi: Adapter = defineAdapter({
  kind: 'pi',
  programs: ['pi'],
  read: {
    version: 1,
    roots,
    list: listSessions,
    describe: async (source, checkpoint) => (await import('./describe.js')).describe(source, checkpoint),
    async *events(source, options) {
      yield* (await import('./events.js')).events(source, options);
    },
    textFiles: async ({ path }) => [path],
  },
  answer,
  integrate: {
    sessionVariable: 'PI_SESSION_ID',
    markerVariables: ['PI_CODING_AGENT'],
    resumeCommand: ({ path }) => ['pi', '--session', path],
  },
});

export default pi;
