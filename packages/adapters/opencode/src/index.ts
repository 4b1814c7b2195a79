import { existsSync } from 'node:fs';
import { type Adapter, configFolder, defineAdapter, type Host, lazyAnswer, lazyRun } from '@confer/adapter-kit';
import { ISOLATION } from './isolation.js';
import { opencodeReader } from './reader.js';

function configFile(host: Host): string {
  const withComments = configFolder(host, 'opencode', 'opencode.jsonc');
  return existsSync(withComments) ? withComments : configFolder(host, 'opencode', 'opencode.json');
}

const opencode: Adapter = defineAdapter({
  kind: 'opencode',
  programs: ['opencode'],
  read: opencodeReader('opencode', 'OPENCODE_DB'),
  answer: lazyAnswer(() => import('./answer.js'), {
    probes: { config: { args: ['debug', 'config', '--pure'], env: ISOLATION } },
  }),
  run: lazyRun(() => import('./run.js')),
  integrate: {
    markerVariables: ['OPENCODE', 'OPENCODE_PID'],
    resumeCommand: ({ id }) => ['opencode', '--session', id],
    startCommand: ({ prompt }) => ({ argv: ['opencode', '--prompt', prompt] }),
    skillsFolder: (host) => configFolder(host, 'opencode', 'skills'),
    mcpConfig: (host, command) => ({
      file: configFile(host),
      format: 'json',
      section: 'mcp',
      entry: { type: 'local', command },
    }),
  },
});

export default opencode;
