import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { folderOr, type Host, hostPath, type Listing, type Source, walkFiles } from '@confer/adapter-kit';
import { entryTreeId, idFromFileName } from '@confer/adapter-kit/entry-tree';

export interface OmpSource extends Source {
  archived: boolean;
  /** Where full tool outputs are saved. A sub-agent shares its parent's. */
  outputFolder: string;
  /** Set for a sub-agent, whose file lies in a folder named like its parent's. */
  parentId?: string;
  /** pi reads the same variable, so the folder may hold its sessions too. */
  inSharedFolder: boolean;
}

const SESSION_FILE = /\.jsonl(\.gz)?$/i;
const STORES = ['sessions', 'archive'];

export function roots(host: Host): string[] {
  const dataHome = hostPath(host, 'XDG_DATA_HOME');
  const migrated = dataHome && existsSync(join(dataHome, 'omp')) ? [join(dataHome, 'omp')] : [];
  const flat = hostPath(host, 'PI_CODING_AGENT_SESSION_DIR');
  return [
    ...migrated,
    agentFolder(host),
    ...(flat ? [flat] : []),
    // Every profile is read, since `--profile` selects one without leaving a variable behind.
    ...migrated.flatMap(profilesIn),
    ...profilesIn(configFolder(host)).map((profile) => join(profile, 'agent')),
  ];
}

export async function listSessions(root: string, host: Host): Promise<Listing<OmpSource>> {
  const top = folderOr(root, 'agent');
  const isAgentFolder = STORES.some((store) => existsSync(join(top, store)));
  const { files, problems } = walkFiles(top, {
    enter: ([first = '']) => !isAgentFolder || STORES.includes(first),
    // Names that start with two underscores are logs of omp's own helpers.
    accept: (name, folders) =>
      SESSION_FILE.test(name) && !name.startsWith('__') && (!isAgentFolder || folders.length > 0),
  });
  const inSharedFolder = ['PI_CODING_AGENT_DIR', 'PI_CODING_AGENT_SESSION_DIR'].some(
    (name) => hostPath(host, name) === root,
  );

  const sources: OmpSource[] = [];
  for (const { path, folders, fingerprint } of files) {
    const id = await entryTreeId(path);
    if (!id) continue;
    const parentAt = folders.findIndex((folder) => idFromFileName(`${folder}.jsonl`));
    const archived = folders[0] === 'archive';
    sources.push({
      id,
      path,
      fingerprint: `${fingerprint},${archived}`,
      archived,
      outputFolder: parentAt < 0 ? path.replace(SESSION_FILE, '') : join(top, ...folders.slice(0, parentAt + 1)),
      parentId: parentAt < 0 ? undefined : await owner(join(top, ...folders), folders[parentAt] ?? ''),
      inSharedFolder,
    });
  }
  return { sources, problems };
}

/** The session that a folder belongs to: a sub-agent may have started sub-agents of its own. */
async function owner(folder: string, topFolderName: string): Promise<string | undefined> {
  return (await entryTreeId(`${folder}.jsonl`)) ?? idFromFileName(`${topFolderName}.jsonl`);
}

function profilesIn(folder: string): string[] {
  const profiles = join(folder, 'profiles');
  try {
    return readdirSync(profiles).map((name) => join(profiles, name));
  } catch {
    return [];
  }
}

export function agentFolder(host: Host): string {
  return hostPath(host, 'PI_CODING_AGENT_DIR') ?? join(configFolder(host), 'agent');
}

function configFolder({ home, env }: Host): string {
  return join(home, env.PI_CONFIG_DIR || '.omp');
}
