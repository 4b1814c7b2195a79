// Before its database, opencode kept one JSON file for each session, message and part. They lie in `storage`, and
// before that in a store for each project, of which opencode's own migration leaves some behind.
import { readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { type FoundFile, fingerprintOf, hashText, type Listing, readJsonFile, walkFiles } from '@confer/adapter-kit';
import { messageSchema, type OpencodeSource, partSchema, type StoredMessage, sessionSchema } from './records.js';

/** Only the latest messages still change in place. */
const CHANGING_MESSAGES = 2;
/** Where a project's own store has its sessions. */
const PROJECT_SESSIONS = ['storage', 'session', 'info'];

type Folders = NonNullable<OpencodeSource['folders']>;

/** `migrated` has the number of messages of each session that is in a database. One with no more here is left out. */
export function listFiles(root: string, migrated: ReadonlyMap<string, number>, only?: string): Listing<OpencodeSource> {
  const isJson = (name: string): boolean => (only ? name === `${only}.json` : name.endsWith('.json'));
  const storage = join(root, 'storage');
  const shared = walkFiles(join(storage, 'session'), { enter: (folders) => folders.length === 1, accept: isJson });
  const perProject = walkFiles(join(root, 'project'), {
    enter: ([, ...inner]) => inner.every((folder, depth) => folder === PROJECT_SESSIONS[depth]),
    accept: (name, folders) => folders.length > PROJECT_SESSIONS.length && isJson(name),
  });
  const problems = [...shared.problems, ...perProject.problems];

  function sourceOf({ path, fingerprint }: FoundFile, id: string, folders: Folders): OpencodeSource[] {
    const messages = jsonFilesIn(folders.messages);
    if (messages.length <= (migrated.get(id) ?? -1)) return [];
    const session = readJsonFile(path, sessionSchema);
    if (!session) problems.push(`${path} is damaged, so its session has no title or directory`);
    const changing = messages.slice(-CHANGING_MESSAGES).flatMap((message) => [message, ...partFiles(folders, message)]);
    const changes = hashText([messages.length, ...changing.map(fingerprintOf)].join());
    return [
      {
        id,
        path,
        fingerprint: `${fingerprint},${changes}`,
        session: session ?? sessionSchema.parse({ id }),
        folders,
        progress: { messages: messages.length, lastMs: session?.time?.updated ?? 0 },
      },
    ];
  }

  const newer = shared.files.flatMap((file) => {
    const id = basename(file.name, '.json');
    return sourceOf(file, id, { messages: join(storage, 'message', id), parts: join(storage, 'part') });
  });
  const older = perProject.files.flatMap((file) => {
    const id = basename(file.name, '.json');
    const store = dirname(dirname(file.path));
    return sourceOf(file, id, { messages: join(store, 'message', id), parts: join(store, 'part', id) });
  });
  return { sources: [...newer, ...older], problems };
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

function partFiles({ parts }: Folders, messageFile: string): string[] {
  return jsonFilesIn(join(parts, basename(messageFile, '.json')));
}

function jsonFilesIn(folder: string): string[] {
  try {
    const names = readdirSync(folder).filter((name) => name.endsWith('.json'));
    return names.sort().map((name) => join(folder, name));
  } catch {
    return [];
  }
}
