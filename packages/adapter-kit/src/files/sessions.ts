import type { Source } from '@confer/protocol';
import type { KnownSource, Listing } from '../adapter.js';
import { type FoundFile, fileAt, type WalkOptions, walkFiles } from './walk.js';

export interface FileLayout<S extends Source> extends WalkOptions {
  /** The folder below a root in which to look. */
  folder(root: string): string;
  sourceOf(file: FoundFile, folder: string): S;
}

export interface FileSessions<S extends Source> {
  list(root: string): Listing<S>;
  recheck(known: KnownSource, root: string): S | undefined;
}

/**
 * `list` and `recheck` for an agent that has one main file for each session.
 *
 * @example
 * export const { list, recheck } = fileSessions({
 *   folder: (root) => folderOr(root, 'sessions'),
 *   accept: (name) => name.endsWith('.jsonl'),
 *   sourceOf: ({ name, path, fingerprint }) => ({ id: basename(name, '.jsonl'), path, fingerprint }),
 * });
 */
export function fileSessions<S extends Source>(layout: FileLayout<S>): FileSessions<S> {
  return {
    list(root) {
      const folder = layout.folder(root);
      const { files, problems } = walkFiles(folder, layout);
      return { sources: files.map((file) => layout.sourceOf(file, folder)), problems };
    },
    recheck({ id, path }, root) {
      const folder = layout.folder(root);
      const file = fileAt(folder, path);
      if (!file || !layout.accept(file.name, file.folders)) return undefined;
      const source = layout.sourceOf(file, folder);
      return source.id === id ? source : undefined;
    },
  };
}
