import { basename } from 'node:path';
import { type Listing, readJsonFile } from '@confer/adapter-kit';
import { changesIn, type Folders, jsonFilesIn, partFiles, sessionFiles } from './file-layout.js';
import { messageSchema, type OpencodeSource, partSchema, type StoredMessage, sessionSchema } from './records.js';

/** `migrated` has the number of messages of each session that is in a database. One with no more here is left out. */
export function listFiles(root: string, migrated: ReadonlyMap<string, number>, only?: string): Listing<OpencodeSource> {
  const { files, problems } = sessionFiles(root, only);
  const sources = files.flatMap(({ id, path, fingerprint, content: folders }) => {
    const messages = jsonFilesIn(folders.messages);
    if (messages.length <= (migrated.get(id) ?? -1)) return [];
    const session = readJsonFile(path, sessionSchema);
    if (!session) problems.push(`${path} is damaged, so its session has no title or directory`);
    return {
      id,
      path,
      fingerprint: `${fingerprint},${changesIn(folders, messages)}`,
      session: session ?? sessionSchema.parse({ id }),
      folders,
      progress: { messages: messages.length, lastMs: session?.time?.updated ?? 0 },
    };
  });
  return { sources, problems };
}

export function* fileMessages(folders: Folders): Generator<StoredMessage> {
  const messages = jsonFilesIn(folders.messages)
    .map((path) => ({ path, data: readJsonFile(path, messageSchema) }))
    // The clock inside ids wraps, so they only break ties.
    .sort((a, b) => (a.data?.time?.created ?? 0) - (b.data?.time?.created ?? 0));
  for (const { path, data } of messages) {
    const separate = partFiles(folders, path).map((part) => readJsonFile(part, partSchema));
    const parts = separate.length > 0 ? separate : (data?.parts ?? []);
    yield { id: basename(path, '.json'), type: data?.role, createdMs: data?.time?.created, data, parts };
  }
}
