// Cursor has three stores: the editor's database, a database for each session of its CLI, and exported transcripts of both.
import { existsSync } from 'node:fs';
import { dirname, join, parse } from 'node:path';
import {
  databaseStamp,
  type FoundFile,
  fingerprintOf,
  hashText,
  type KnownSource,
  type Listing,
  walkFiles,
} from '@confer/adapter-kit';
import type { CursorSource } from './source.js';

export function list(root: string): Promise<Listing<CursorSource>> {
  return listSessions(root);
}

export async function recheck({ id }: KnownSource, root: string): Promise<CursorSource | undefined> {
  return (await listSessions(root, id)).sources.find((source) => source.id === id);
}

/** The other stores are cheap to list. They have a stamp too, so that the editor's database need not be opened for them. */
export async function stamp(root: string): Promise<string | undefined> {
  const database = editorDatabase(root);
  if (database) return databaseStamp(database);
  const { sources, problems } = await listSessions(root);
  return problems.length > 0 ? undefined : String(hashText(JSON.stringify(sources)));
}

/** With `only`, no other session is looked into. */
async function listSessions(root: string, only?: string): Promise<Listing<CursorSource>> {
  const database = editorDatabase(root);
  if (database) return { sources: (await import('./editor.js')).listEditor(database, only), problems: [] };

  // The layout is chats/<hash of the workspace>/<id>/store.db, with meta.json beside it or alone.
  const stores = walkFiles(join(root, 'chats'), {
    enter: (folders) => folders.length === 1 || (folders.length === 2 && (!only || folders[1] === only)),
    accept: (name, folders) => folders.length === 2 && (name === 'store.db' || name === 'meta.json'),
  });
  // The layout is projects/<workspace>/agent-transcripts/<id>/<id>.jsonl, with subagents/<id>.jsonl beside it.
  const projects = join(root, 'projects');
  const exported = walkFiles(projects, {
    enter: (folders) => folders.length === 1 || (folders[1] === 'agent-transcripts' && folders.length <= 4),
    accept: (name, folders) => folders.length > 1 && /\.(jsonl|txt)$/.test(name) && name.startsWith(only ?? ''),
  });
  const transcripts = exported.files.map((file) => transcriptSource(file, projects));
  return {
    sources: [
      ...stores.files.filter(({ name }) => name === 'store.db').map(storeSource),
      ...transcripts.filter(({ form }) => form === 'transcript'),
      ...transcripts.filter(({ form }) => form === 'text'),
      ...stores.files.filter(({ name }) => name === 'meta.json').map(storeSource),
    ],
    problems: [...stores.problems, ...exported.problems],
  };
}

/** A root is `.cursor`, the editor's folder or its `User` folder, or the editor's database itself. */
function editorDatabase(root: string): string | undefined {
  if (root.endsWith('.vscdb')) return root;
  return [root, join(root, 'User')].map((folder) => join(folder, 'globalStorage', 'state.vscdb')).find(existsSync);
}

function storeSource({ path, fingerprint, folders: [, id = ''] }: FoundFile): CursorSource {
  const others = [`${path}-wal`, join(dirname(path), 'meta.json')].map(fingerprintOf);
  return { form: 'store', id, path, fingerprint: [fingerprint, ...others].join() };
}

function transcriptSource({ name, path, fingerprint, folders }: FoundFile, projects: string): CursorSource {
  const [workspace = '', , owner, inner] = folders;
  return {
    form: name.endsWith('.txt') ? 'text' : 'transcript',
    id: parse(name).name,
    path,
    fingerprint,
    projectFolder: join(projects, workspace),
    parentId: inner === 'subagents' ? owner : undefined,
  };
}
