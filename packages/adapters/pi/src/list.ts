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
import { entryTreeId, idFromFileName } from '@confer/adapter-kit/entry-tree';

export interface PiSource extends Source {
  /** Set for a sub-agent's run, which extensions save below a folder named like its parent's file. */
  parentId?: string;
}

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

export async function listSessions(root: string): Promise<Listing<PiSource>> {
  const { files, problems } = walkFiles(folderOr(folderOr(root, 'agent'), 'sessions'), {
    enter: (folders) => folders.length === 1 || ownerOf(folders) !== undefined,
    accept: (name) => /\.jsonl$/i.test(name),
  });
  const sources: PiSource[] = [];
  for (const { path, folders, fingerprint } of files) {
    const id = await entryTreeId(path);
    if (id) sources.push({ id, path, fingerprint, parentId: ownerOf(folders) });
  }
  return { sources, problems };
}

/** The session that the innermost of these folders is named after. */
function ownerOf(folders: readonly string[]): string | undefined {
  return folders.map((folder) => idFromFileName(`${folder}.jsonl`)).findLast(Boolean);
}
