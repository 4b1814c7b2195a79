// Before its database, opencode kept one JSON file for each session, message and part.
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fingerprintOf, hashText, type Listing, readJsonFile, walkFiles } from '@confer/adapter-kit';
import { messageSchema, type OpencodeSource, partSchema, type StoredMessage, sessionSchema } from './records.js';

/** Only the latest messages still change in place. */
const CHANGING_MESSAGES = 2;

export function listFiles(storage: string, migrated: ReadonlySet<string>): Listing<OpencodeSource> {
  const { files, problems } = walkFiles(join(storage, 'session'), {
    enter: (folders) => folders.length === 1,
    accept: (name) => name.endsWith('.json') && !migrated.has(basename(name, '.json')),
  });
  const sources = files.map(({ path, name, fingerprint }) => {
    const id = basename(name, '.json');
    const session = readJsonFile(path, sessionSchema);
    if (!session) problems.push(`${path} is damaged, so its session has no title or directory`);
    const messages = jsonFilesIn(join(storage, 'message', id));
    const changing = messages.slice(-CHANGING_MESSAGES).flatMap((message) => [message, ...partFiles(storage, message)]);
    const changes = hashText([messages.length, ...changing.map(fingerprintOf)].join());
    return {
      id,
      path,
      fingerprint: `${fingerprint},${changes}`,
      session: session ?? sessionSchema.parse({ id }),
      storage,
    };
  });
  return { sources, problems };
}

export function* fileMessages(storage: string, sessionId: string): Generator<StoredMessage> {
  const messages = jsonFilesIn(join(storage, 'message', sessionId))
    .map((path) => ({ path, data: readJsonFile(path, messageSchema) }))
    // The clock inside ids wraps, so they only break ties.
    .sort((a, b) => (a.data?.time?.created ?? 0) - (b.data?.time?.created ?? 0));
  for (const { path, data } of messages) {
    const parts = partFiles(storage, path).map((part) => readJsonFile(part, partSchema));
    yield { id: basename(path, '.json'), type: data?.role, createdMs: data?.time?.created, data, parts };
  }
}

function partFiles(storage: string, messageFile: string): string[] {
  return jsonFilesIn(join(storage, 'part', basename(messageFile, '.json')));
}

function jsonFilesIn(folder: string): string[] {
  try {
    const names = readdirSync(folder).filter((name) => name.endsWith('.json'));
    return names.sort().map((name) => join(folder, name));
  } catch {
    return [];
  }
}
