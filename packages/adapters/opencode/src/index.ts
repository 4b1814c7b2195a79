import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import {
  type Adapter,
  configFolder,
  dataFolder,
  defineAdapter,
  type Host,
  lazyAnswer,
  lazyRead,
  lazyRun,
} from '@confer/adapter-kit';
import { ISOLATION } from './isolation.js';

function roots(host: Host): string[] {
  const folder = dataFolder(host, 'opencode');
  const named = host.env.OPENCODE_DB;
  return named && named !== ':memory:' ? [resolve(folder, named), folder] : [folder];
}

function configFile(host: Host): string {
  const withComments = configFolder(host, 'opencode', 'opencode.jsonc');
  return existsSync(withComments) ? withComments : configFolder(host, 'opencode', 'opencode.json');
}

const opencode: Adapter = defineAdapter({
  kind: 'opencode',
  programs: ['opencode'],
  read: lazyRead({
    version: 2,
    roots,
    list: () => import('./list.js'),
    stamp: () => import('./list.js'),
    recheck: () => import('./list.js'),
    describe: () => import('./describe.js'),
    events: () => import('./events.js'),
  }),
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
