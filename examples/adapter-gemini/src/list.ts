import { closeSync, openSync, readSync } from 'node:fs';
import { basename, join } from 'node:path';
import { folderOr, type Listing, readJsonFile, readTextFile, type Source, walkFiles } from '@confer/adapter-kit';
import * as z from 'zod';

const HEADER_BYTES = 1024;
const projectsSchema = z.object({ projects: z.record(z.string(), z.string()) });

export interface GeminiSource extends Source {
  cwd?: string;
  parentId?: string;
}

/** Sessions are `tmp/<project>/chats/*.jsonl`, and sub-agents lie in a folder named after their parent. */
export function listSessions(root: string): Listing<GeminiSource> {
  const top = folderOr(root, 'tmp');
  const { files, problems } = walkFiles(top, {
    enter: (folders) => folders.length === 1 || (folders[1] === 'chats' && folders.length <= 3),
    accept: (name, folders) => /\.jsonl$/i.test(name) && folders[1] === 'chats',
  });
  const projects = Object.entries(readJsonFile(join(root, 'projects.json'), projectsSchema)?.projects ?? {});
  const cwdOf = (slug: string): string | undefined =>
    readTextFile(join(top, slug, '.project_root'))?.trim() || projects.find(([, own]) => own === slug)?.[0];
  const cwds = new Map([...new Set(files.map(({ folders: [slug = ''] }) => slug))].map((slug) => [slug, cwdOf(slug)]));
  const sources = files.map(({ path, fingerprint, folders: [slug = '', , parentId] }) => {
    const cwd = cwds.get(slug);
    return { id: idIn(path) ?? basename(path, '.jsonl'), path, fingerprint: `${fingerprint} ${cwd}`, cwd, parentId };
  });
  return { sources, problems };
}

/** A file's name has only the id's first 8 characters. */
function idIn(path: string): string | undefined {
  const head = Buffer.alloc(HEADER_BYTES);
  try {
    const file = openSync(path, 'r');
    try {
      readSync(file, head);
    } finally {
      closeSync(file);
    }
  } catch {
    // Reading the session says what is wrong.
  }
  // Without its NULs, UTF-16 reads well enough for an id.
  return /"sessionId":\s*"([\w-]+)"/.exec(head.toString().replaceAll('\0', ''))?.[1];
}
