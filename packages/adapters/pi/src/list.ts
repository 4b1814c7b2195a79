import {
  type FoundFile,
  fileAt,
  folderOr,
  type KnownSource,
  type Listing,
  type Source,
  walkFiles,
} from '@confer/adapter-kit';
import { entryTreeId, idFromFileName } from '@confer/adapter-kit/entry-tree';

export interface PiSource extends Source {
  /** Set for a sub-agent's run, which extensions save below a folder named like its parent's file. */
  parentId?: string;
}

export async function list(root: string): Promise<Listing<PiSource>> {
  const { files, problems } = walkFiles(sessionsFolder(root), {
    enter: (folders) => folders.length === 1 || ownerOf(folders) !== undefined,
    accept: (name) => /\.jsonl$/i.test(name),
  });
  const sources: PiSource[] = [];
  for (const file of files) {
    const source = await sourceOf(file);
    if (source) sources.push(source);
  }
  return { sources, problems };
}

export async function recheck({ id, path }: KnownSource, root: string): Promise<PiSource | undefined> {
  const file = fileAt(sessionsFolder(root), path);
  const source = file && (await sourceOf(file));
  return source?.id === id ? source : undefined;
}

function sessionsFolder(root: string): string {
  return folderOr(folderOr(root, 'agent'), 'sessions');
}

async function sourceOf({ path, folders, fingerprint }: FoundFile): Promise<PiSource | undefined> {
  const id = await entryTreeId(path);
  return id ? { id, path, fingerprint, parentId: ownerOf(folders) } : undefined;
}

/** The session that the innermost of these folders is named after. */
function ownerOf(folders: readonly string[]): string | undefined {
  return folders.map((folder) => idFromFileName(`${folder}.jsonl`)).findLast(Boolean);
}

export function textFiles({ path }: Source): string[] {
  return [path];
}
