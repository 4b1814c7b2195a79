import { join } from 'node:path';
import { fileSessions, fingerprintOf, folderOr, type Source } from '@confer/adapter-kit';

const SUFFIX = '.messages.json';

export interface ClineSource extends Source {
  /** The file with the directory and the title. A sub-agent has only its parent's. */
  factsFile: string;
  parentId?: string;
}

// The layout is <id>/<id>.messages.json, with <id>.json and each sub-agent's <name>.messages.json beside it.
const sessions = fileSessions<ClineSource>({
  folder: (root) => folderOr(folderOr(root, 'data'), 'sessions'),
  enter: (folders) => folders.length === 1,
  accept: (name, folders) => folders.length === 1 && name.endsWith(SUFFIX),
  sourceOf({ name, path, fingerprint, folders: [owner = ''] }, folder) {
    const stem = name.slice(0, -SUFFIX.length);
    const factsFile = join(folder, owner, `${owner}.json`);
    if (stem !== owner) return { id: `${owner}__${stem}`, path, fingerprint, factsFile, parentId: owner };
    return { id: owner, path, fingerprint: `${fingerprint},${fingerprintOf(factsFile)}`, factsFile };
  },
});

export const { list, recheck } = sessions;

export function textFiles({ path }: Source): string[] {
  return [path];
}
