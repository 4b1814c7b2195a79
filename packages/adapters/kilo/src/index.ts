import { type Adapter, defineAdapter } from '@confer/adapter-kit';
import { opencodeReader } from '@confer/adapter-opencode/reader';

const kilo: Adapter = defineAdapter({
  kind: 'kilo',
  programs: ['kilo', 'kilocode'],
  read: opencodeReader('kilo', 'KILO_DB'),
  integrate: {
    markerVariables: ['KILO', 'KILO_PID'],
    borrowedVariables: ['OPENCODE'],
    resumeCommand: ({ id }) => ['kilo', '--session', id],
    startCommand: ({ prompt }) => ({ argv: ['kilo', '--prompt', prompt] }),
  },
});

export default kilo;
