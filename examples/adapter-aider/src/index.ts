import { type Adapter, defineAdapter, hostPath, lazyRead } from '@confer/adapter-kit/manifest';

const aider: Adapter = defineAdapter({
  kind: 'aider',
  programs: ['aider'],
  read: lazyRead({
    version: 1,
    // aider keeps its history in each project, and no list of them. The setting `roots.aider` says where to look.
    roots(host) {
      const shared = hostPath(host, 'AIDER_CHAT_HISTORY_FILE');
      return shared ? [shared] : [];
    },
    list: () => import('./list.js'),
    describe: () => import('./read.js'),
    events: () => import('./read.js'),
    textFiles: () => import('./list.js'),
  }),
  integrate: {
    markerVariables: [],
    resumeCommand: ({ path }) => ['aider', '--restore-chat-history', '--chat-history-file', path],
    startCommand: () => ({ argv: ['aider'], needsPaste: true }),
  },
});

export default aider;
