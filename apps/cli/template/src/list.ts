import { basename } from 'node:path';
import { type Listing, type Source, walkFiles } from '@confer/adapter-kit/manifest';

export function list(root: string): Listing<Source> {
  const { files, problems } = walkFiles(root, { accept: (name) => name.endsWith('.jsonl') });
  const sources = files.map(({ path, fingerprint }) => ({ id: basename(path, '.jsonl'), path, fingerprint }));
  return { sources, problems };
}
