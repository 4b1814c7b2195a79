import { join, sep } from 'node:path';
import { type Adapter, applicationFolders, defineAdapter, type Host, hostPath, lazyRead } from '@confer/adapter-kit';

/** The folder of VS Code and of each fork that has its chat, with the command that opens it. */
const EDITORS = {
  Code: 'code',
  'Code - Insiders': 'code-insiders',
  'Code - OSS': 'code-oss',
  VSCodium: 'codium',
  Positron: 'positron',
};
/** Where the editor's server keeps the same files, on a machine that is worked on remotely. */
const SERVERS = ['.vscode-server/data', '.vscode-server-insiders/data', '.local/share/code-server'];

function roots(host: Host): string[] {
  const portable = hostPath(host, 'VSCODE_PORTABLE');
  return [
    ...(portable ? [join(portable, 'user-data', 'User')] : []),
    ...Object.keys(EDITORS).flatMap((name) => applicationFolders(host, name, 'User')),
    ...SERVERS.map((folder) => join(host.home, folder, 'User')),
  ];
}

const vscodeCopilot: Adapter = defineAdapter({
  kind: 'vscode-copilot',
  programs: Object.values(EDITORS),
  read: lazyRead({
    version: 2,
    roots,
    list: () => import('./list.js'),
    describe: () => import('./read.js'),
    events: () => import('./read.js'),
    textFiles: () => import('./list.js'),
  }),
  integrate: {
    markerVariables: [],
    // No command opens one chat. It is in the history of its folder's window.
    resumeCommand({ path }) {
      const [, program = EDITORS.Code] =
        Object.entries(EDITORS).find(([name]) => path.includes(sep + name + sep)) ?? [];
      return [program, '.'];
    },
    startCommand: ({ prompt }) => ({ argv: [EDITORS.Code, 'chat', prompt] }),
  },
});

export default vscodeCopilot;
