import { existsSync } from 'node:fs';
import { join } from 'node:path';
import {
  type FoundFile,
  fileAt,
  filesBelow,
  folderOr,
  type Host,
  hostPath,
  type KnownSource,
  type Listing,
  type Source,
  walkFiles,
} from '@confer/adapter-kit';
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

interface Store {
  top: string;
  inSharedFolder: boolean;
}

const SHARED_VARIABLES = ['PI_CODING_AGENT_DIR', 'PI_CODING_AGENT_SESSION_DIR'];
const SESSION_FILE = /\.jsonl(\.gz)?$/i;
const STORES = ['sessions', 'archive'];

export async function list(root: string, host: Host): Promise<Listing<OmpSource>> {
  const store = storeAt(root, host);
  const isAgentFolder = STORES.some((name) => existsSync(join(store.top, name)));
  const { files, problems } = walkFiles(store.top, {
    enter: ([first = '']) => !isAgentFolder || STORES.includes(first),
    // Names that start with two underscores are logs of omp's own helpers.
    accept: (name, folders) =>
      SESSION_FILE.test(name) && !name.startsWith('__') && (!isAgentFolder || folders.length > 0),
  });
  const sources: OmpSource[] = [];
  for (const file of files) {
    const source = await sourceOf(file, store);
    if (source) sources.push(source);
  }
  return { sources, problems };
}

export async function recheck({ id, path }: KnownSource, root: string, host: Host): Promise<OmpSource | undefined> {
  const store = storeAt(root, host);
  const file = fileAt(store.top, path);
  const source = file && (await sourceOf(file, store));
  return source?.id === id ? source : undefined;
}

function storeAt(root: string, host: Host): Store {
  const inSharedFolder = SHARED_VARIABLES.some((name) => hostPath(host, name) === root);
  return { top: folderOr(root, 'agent'), inSharedFolder };
}

async function sourceOf(file: FoundFile, { top, inSharedFolder }: Store): Promise<OmpSource | undefined> {
  const { path, folders, fingerprint } = file;
  const id = await entryTreeId(path);
  if (!id) return undefined;
  const parentAt = folders.findIndex((folder) => idFromFileName(`${folder}.jsonl`));
  const archived = folders[0] === 'archive';
  return {
    id,
    path,
    fingerprint: `${fingerprint},${archived}`,
    archived,
    outputFolder: parentAt < 0 ? path.replace(SESSION_FILE, '') : join(top, ...folders.slice(0, parentAt + 1)),
    parentId: parentAt < 0 ? undefined : await owner(join(top, ...folders), folders[parentAt] ?? ''),
    inSharedFolder,
  };
}

/** The session that a folder belongs to: a sub-agent may have started sub-agents of its own. */
async function owner(folder: string, topFolderName: string): Promise<string | undefined> {
  return (await entryTreeId(`${folder}.jsonl`)) ?? idFromFileName(`${topFolderName}.jsonl`);
}

export function textFiles({ path, outputFolder }: OmpSource): string[] {
  return [path, ...filesBelow(outputFolder).filter((file) => file.endsWith('.log'))];
}
