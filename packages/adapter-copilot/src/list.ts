import { dirname, join } from 'node:path';
import { fingerprintOf, folderOr, type Listing, type Source, walkFiles } from '@confer/adapter-kit';

export function listSessions(root: string): Listing<Source> {
  const { files, problems } = walkFiles(folderOr(root, 'session-state'), {
    enter: (folders) => folders.length === 1 && !folders[0]?.startsWith('.'),
    accept: (name, folders) => name === 'events.jsonl' && folders.length === 1,
  });
  const sources = files.map(({ path, folders: [id = ''], fingerprint }) => ({
    id,
    path,
    fingerprint: `${fingerprint},${fingerprintOf(workspaceFile(path))}`,
  }));
  return { sources, problems };
}

export function workspaceFile(eventsFile: string): string {
  return join(dirname(eventsFile), 'workspace.yaml');
}
