import { dirname, join } from 'node:path';
import { filesBelow, fingerprintOf, folderOr, type Listing, type Source, walkFiles } from '@confer/adapter-kit';

export interface GrokSource extends Source {
  /** False when only the model's own context is left, and `path` is that file. */
  hasUpdates: boolean;
  /** A sub-agent's folder does not name its parent: only the parent's folder links the two. */
  spawnedBy?: string;
}

const TRANSCRIPTS = ['updates.jsonl', 'chat_history.jsonl'];

export function list(root: string): Listing<GrokSource> {
  const { files, problems } = walkFiles(folderOr(root, 'sessions'), {
    // The layout is <cwd>/<id>/updates.jsonl and <cwd>/<id>/subagents/<child id>/meta.json.
    enter: (folders) => folders.length <= 2 || (folders[2] === 'subagents' && folders.length <= 4),
    accept: (name, folders) =>
      folders.length === 2 ? TRANSCRIPTS.includes(name) : folders.length === 4 && name === 'meta.json',
  });
  const named = (wanted: string) => files.filter(({ name }) => name === wanted);
  const parents = new Map(named('meta.json').map(({ folders }) => [folders[3], folders[1]]));

  const sources = new Map<string, GrokSource>();
  for (const { path, name, folders, fingerprint } of TRANSCRIPTS.flatMap(named)) {
    const id = folders[1] ?? '';
    if (sources.has(id)) continue;
    const spawnedBy = parents.get(id);
    const summary = fingerprintOf(join(dirname(path), 'summary.json'));
    sources.set(id, {
      id,
      path,
      fingerprint: [fingerprint, summary, spawnedBy].join(),
      hasUpdates: name === 'updates.jsonl',
      spawnedBy,
    });
  }
  return { sources: [...sources.values()], problems };
}

export function textFiles({ path }: GrokSource): string[] {
  return [path, ...filesBelow(join(dirname(path), 'terminal'))];
}
