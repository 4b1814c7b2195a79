import { basename } from 'node:path';
import { fileSessions, folderOr, type Source } from '@confer/adapter-kit';

export const INDEX_FILE = 'sessions.json';

const sessions = fileSessions<Source>({
  folder: (root) => folderOr(root, 'sessions'),
  enter: () => false,
  accept: (name) => name.endsWith('.json') && name !== INDEX_FILE,
  sourceOf: ({ name, path, fingerprint }) => ({ id: basename(name, '.json'), path, fingerprint }),
});

export const { list, recheck } = sessions;

export function textFiles({ path }: Source): string[] {
  return [path];
}
