import { dirname, join } from 'node:path';
import { fileSessions, folderOr, type Source, walkFiles } from '@confer/adapter-kit';

export interface KimiSource extends Source {
  stateFile: string;
  /** Each sub-agent's log, by its name, which is unique only within this session. */
  subagents: Record<string, string>;
}

// The layout is <directory>/<id>/state.json, and <directory>/<id>/agents/<name>/wire.jsonl for main and each sub-agent.
const sessions = fileSessions<KimiSource>({
  folder: (root) => folderOr(root, 'sessions'),
  enter: (folders) => folders.length <= 2,
  accept: (name, folders) => folders.length === 2 && name === 'state.json',
  sourceOf({ path, fingerprint, folders: [, id = ''] }) {
    const agents = join(dirname(path), 'agents');
    const { files } = walkFiles(agents, {
      enter: (folders) => folders.length === 1,
      accept: (name) => name === 'wire.jsonl',
    });
    const logs = files.map((log) => [log.folders[0] ?? '', log.path] as const);
    return {
      id,
      path: join(agents, 'main', 'wire.jsonl'),
      fingerprint: [fingerprint, ...files.map((log) => log.fingerprint)].join(),
      stateFile: path,
      subagents: Object.fromEntries(logs.filter(([name]) => name !== 'main')),
    };
  },
});

export const { list } = sessions;

export const recheck: typeof sessions.recheck = ({ id, path }, root) =>
  sessions.recheck({ id, path: join(path, '..', '..', '..', 'state.json') }, root);

export function textFiles({ path, subagents }: KimiSource): string[] {
  return [path, ...Object.values(subagents)];
}
