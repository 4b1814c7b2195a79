import { closeSync, openSync, readSync } from 'node:fs';
import { join, parse } from 'node:path';
import {
  type FileLayout,
  fileSessions,
  folderOr,
  hashText,
  type Listing,
  type Source,
  walkFiles,
} from '@confer/adapter-kit';

const HEADER_BYTES = 1024;

export interface GeminiSource extends Source {
  projectFolder: string;
  parentId?: string;
}

// Sessions are tmp/<project>/chats/*.jsonl, or *.json in older versions. Sub-agents lie in a folder named after their parent.
const layout: FileLayout<GeminiSource> = {
  folder: (root) => folderOr(root, 'tmp'),
  enter: (folders) => folders.length === 1 || (folders[1] === 'chats' && folders.length <= 3),
  accept: (name, folders) => /\.jsonl?$/i.test(name) && folders[1] === 'chats',
  sourceOf: ({ name, path, fingerprint, folders: [project = '', , parentId] }, folder) => ({
    id: idIn(path) ?? parse(name).name,
    path,
    fingerprint,
    projectFolder: join(folder, project),
    parentId,
  }),
};
const sessions = fileSessions(layout);

/** gemini converts a document to a log when it resumes it, and leaves the document behind. */
export function list(root: string): Listing<GeminiSource> {
  const { sources, problems } = sessions.list(root);
  return { sources: sources.sort((a, b) => Number(isDocument(a.path)) - Number(isDocument(b.path))), problems };
}

export const recheck: typeof sessions.recheck = ({ id, path }, root) =>
  sessions.recheck({ id, path: isDocument(path) ? `${path}l` : path }, root) ?? sessions.recheck({ id, path }, root);

/** A listing opens every file for its id, which this saves. */
export function stamp(root: string): string | undefined {
  const { files, problems } = walkFiles(layout.folder(root), layout);
  if (problems.length > 0) return undefined;
  return String(hashText(files.map(({ path, fingerprint }) => `${path} ${fingerprint}`).join()));
}

export function textFiles({ path }: Source): string[] {
  return [path];
}

export function isDocument(path: string): boolean {
  return /\.json$/i.test(path);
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
