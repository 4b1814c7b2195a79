import { join } from 'node:path';
import { type Adapter, commandAndArgs, defineAdapter, type Host, hostPath, lazyRead } from '@confer/adapter-kit';

const homeOf = (host: Host): string => join(hostPath(host, 'GEMINI_CLI_HOME') ?? host.home, '.gemini');

const gemini: Adapter = defineAdapter({
  kind: 'gemini',
  programs: ['gemini'],
  read: lazyRead({
    version: 2,
    roots: (host) => [homeOf(host)],
    list: () => import('./list.js'),
    stamp: () => import('./list.js'),
    recheck: () => import('./list.js'),
    describe: () => import('./read.js'),
    events: () => import('./read.js'),
    textFiles: () => import('./list.js'),
  }),
  integrate: {
    markerVariables: ['GEMINI_CLI'],
    resumeCommand: ({ id }) => ['gemini', '--resume', id],
    startCommand: ({ prompt, readable }) => ({
      argv: ['gemini', '-i', prompt, ...readable.flatMap((folder) => ['--include-directories', folder])],
    }),
    skillsFolder: (host) => join(homeOf(host), 'skills'),
    mcpConfig: (host, command) => ({
      file: join(homeOf(host), 'settings.json'),
      format: 'json',
      section: 'mcpServers',
      entry: commandAndArgs(command),
    }),
  },
});

export default gemini;
