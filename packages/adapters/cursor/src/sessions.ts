import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import {
  type Description,
  isoTime,
  type Listing,
  parseObject,
  readTextFile,
  type Source,
  walkFiles,
} from '@confer/adapter-kit';

/** The layout is chats/<hash of the workspace>/<id>/. A session has either file, or both. */
export function list(root: string): Listing<Source> {
  const { files, problems } = walkFiles(join(root, 'chats'), {
    enter: (folders) => folders.length <= 2,
    accept: (name, folders) => folders.length === 2 && (name === 'meta.json' || name === 'store.db'),
  });
  const sources = new Map<string, Source>();
  for (const { path, folders, fingerprint } of files.sort((a, b) => a.name.localeCompare(b.name))) {
    const id = folders[1] ?? '';
    if (!sources.has(id)) sources.set(id, { id, path, fingerprint });
  }
  return { sources: [...sources.values()], problems };
}

export function describe({ path }: Source): Description {
  const { title, cwd, createdAtMs, updatedAtMs } =
    parseObject(readTextFile(join(dirname(path), 'meta.json')) ?? '') ?? {};
  return {
    facts: {
      title: typeof title === 'string' ? title : undefined,
      cwd: typeof cwd === 'string' ? cwd : undefined,
      createdAt: isoTime(createdAtMs),
      updatedAt: isoTime(updatedAtMs ?? statSync(path).mtimeMs),
      unreadable: 'cursor keeps its conversations in an undocumented format that Confer does not read',
    },
  };
}

export function* events(): Generator<never> {}
