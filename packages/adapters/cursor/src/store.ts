// The CLI's store is a table of blobs, each named by its hash. The JSON ones are the messages, in the order of their rows.
import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import {
  type Facts,
  isoTime,
  jsonText,
  maybeNumber,
  maybeText,
  placeEvents,
  type ReadEvent,
  readJsonFile,
} from '@confer/adapter-kit';
import { columnsOf, type Query, readDatabase, safeText } from '@confer/adapter-kit/sqlite';
import * as z from 'zod';
import { messageEvents, messageSchema } from './messages.js';
import type { CursorSource } from './source.js';

const PLACEHOLDER_NAME = 'New Agent';
/** In hexadecimal, one entry of a protobuf's field 1 that is 32 bytes long. */
const ROOT_ENTRY = /0A20([0-9A-F]{64})/gy;

const sideFileSchema = z.object({
  title: maybeText,
  cwd: maybeText,
  createdAtMs: maybeNumber,
  updatedAtMs: maybeNumber,
});
const metaSchema = jsonText(
  z.object({
    name: maybeText,
    createdAt: maybeNumber,
    workspacePath: maybeText,
    lastUsedModel: maybeText,
    latestRootBlobId: maybeText,
  }),
);
const blobSchema = jsonText(messageSchema);

export function describeStore(source: CursorSource): Facts {
  const { path } = source;
  const side = readJsonFile(join(dirname(path), 'meta.json'), sideFileSchema);
  const meta = hasStore(source) ? metaOf(readDatabase(path)) : undefined;
  const title = side?.title ?? meta?.name;
  const facts: Facts = {
    bytes: statSync(path).size,
    cwd: side?.cwd ?? meta?.workspacePath,
    title: title === PLACEHOLDER_NAME ? undefined : title,
    createdAt: isoTime(side?.createdAtMs ?? meta?.createdAt),
    updatedAt: isoTime(side?.updatedAtMs ?? statSync(path).mtimeMs),
  };
  if (!hasStore(source)) return { ...facts, unreadable: 'cursor has saved only its title' };
  for (const event of storeEvents(source)) {
    if (event.type === 'context') facts.cwd ??= /^Workspace Path: (.+)$/m.exec(event.text)?.[1];
    if (event.type === 'text' && event.role === 'user') return { ...facts, firstPrompt: event.text.trim() };
  }
  return facts;
}

export function* storeEvents(source: CursorSource): Generator<ReadEvent> {
  if (!hasStore(source)) return;
  const { path } = source;
  const query = readDatabase(path);
  if (!columnsOf(query, 'blobs').has('data')) {
    return yield { type: 'gap', message: `${path} has a schema that Confer does not know` };
  }
  const meta = metaOf(query);
  yield { type: 'settings', model: meta?.lastUsedModel };
  for (const id of messageIds(query, meta?.latestRootBlobId ?? '')) {
    const [row] = query(`SELECT ${safeText('data')} AS data FROM blobs WHERE id = ?`, [id]);
    const message = blobSchema.parse(row?.data);
    if (!message) {
      yield { type: 'skipped', reason: row?.data === null ? 'oversized' : 'corrupt' };
      continue;
    }
    yield { type: 'settings', model: message.providerOptions?.cursor.modelName };
    const place = { timestamp: isoTime(message.createdAt), location: { path, row: id } };
    yield* placeEvents(messageEvents(message.role, message.content), place);
  }
}

function hasStore({ path }: CursorSource): boolean {
  return path.endsWith('.db');
}

function metaOf(query: Query): z.infer<typeof metaSchema> {
  if (!columnsOf(query, 'meta').has('value')) return undefined;
  const saved = String(query(`SELECT ${safeText('value')} AS value FROM meta WHERE key = '0'`)[0]?.value);
  return metaSchema.parse(saved.startsWith('{') ? saved : Buffer.from(saved, 'hex').toString());
}

/**
 * The rows also hold what a compaction took out of the model's context, but a message that is said twice has one row.
 * The root blob lists that context in order, and so tells where each repeat belongs.
 */
function messageIds(query: Query, rootId: string): string[] {
  const rows = query(
    `SELECT CAST(id AS BLOB) AS id FROM blobs WHERE substr(CAST(data AS BLOB), 1, 2) = CAST('{"' AS BLOB) ORDER BY rowid`,
  );
  const repeatsAfter = new Map(rows.map(({ id }) => [String(id), [] as string[]]));
  const [root] = query('SELECT hex(data) AS data FROM blobs WHERE id = ?', [rootId]);
  const seen = new Set<string>();
  let latestNew = '';
  for (const [, hash = ''] of String(root?.data).matchAll(ROOT_ENTRY)) {
    const id = hash.toLowerCase();
    if (!repeatsAfter.has(id)) continue;
    if (seen.has(id)) repeatsAfter.get(latestNew)?.push(id);
    else latestNew = id;
    seen.add(id);
  }
  return [...repeatsAfter].flatMap(([id, repeats]) => [id, ...repeats]);
}
