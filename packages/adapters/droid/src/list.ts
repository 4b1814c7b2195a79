import { basename } from 'node:path';
import { fileSessions, fingerprintOf, folderOr, type Source } from '@confer/adapter-kit';

// The layout is <directory>/<id>.jsonl. Early versions had no folder for each directory.
const sessions = fileSessions<Source>({
  folder: (root) => folderOr(root, 'sessions'),
  enter: (folders) => folders.length === 1,
  accept: (name) => name.endsWith('.jsonl'),
  sourceOf: ({ name, path, fingerprint }) => ({
    id: basename(name, '.jsonl'),
    path,
    fingerprint: `${fingerprint},${fingerprintOf(settingsFile(path))}`,
  }),
});

export const { list, recheck } = sessions;

export function settingsFile(path: string): string {
  return path.replace(/\.jsonl$/, '.settings.json');
}

export function textFiles({ path }: Source): string[] {
  return [path];
}
