import { isAbsolute, join } from 'node:path';
import {
  folderOr,
  type Host,
  hostPath,
  type Listing,
  parseObject,
  readTextFile,
  type Source,
  walkFiles,
} from '@confer/adapter-kit';
import { entryTreeId } from '@confer/adapter-kit/entry-tree';

export function agentFolder(host: Host): string {
  return hostPath(host, 'PI_CODING_AGENT_DIR') ?? join(host.home, '.pi', 'agent');
}

export function roots(host: Host): string[] {
  const setting = parseObject(readTextFile(join(agentFolder(host), 'settings.json')) ?? '{}')?.sessionDir;
  const configured = typeof setting === 'string' ? setting.replace(/^~(?=$|\/)/, () => host.home) : '';
  const flat = hostPath(host, 'PI_CODING_AGENT_SESSION_DIR');
  // A relative setting means another folder in each project, and cannot be followed from here.
  return [
    ...(flat ? [flat] : []),
    ...(isAbsolute(configured) ? [configured] : []),
    join(agentFolder(host), 'sessions'),
  ];
}

export async function listSessions(root: string): Promise<Listing<Source>> {
  const { files, problems } = walkFiles(folderOr(folderOr(root, 'agent'), 'sessions'), {
    enter: (folders) => folders.length === 1,
    accept: (name) => /\.jsonl$/i.test(name),
  });
  const sources: Source[] = [];
  for (const { path, fingerprint } of files) {
    const id = await entryTreeId(path);
    if (id) sources.push({ id, path, fingerprint });
  }
  return { sources, problems };
}
