// opencode has two engines. The older saves a `message` row with `part` rows, and the newer one `session_message` row.
import { parseObject } from '@confer/adapter-kit';
import { type Query, readDatabase, safeText, sizeOf } from '@confer/adapter-kit/sqlite';
import { messageSchema, type OpencodeSource, partSchema, type StoredMessage } from './records.js';

const ID = 'CAST(id AS BLOB) AS id';
const DATA = `${safeText('data')} AS data`;
const CREATED = 'CAST(time_created AS INTEGER) AS created';

interface MessageRow {
  table: 'message' | 'session_message';
  id: string;
  createdMs: number;
  /** Empty in the older table, which has the role in its data. */
  type: string;
}

/** With `last`, only that many from the end. */
export function* databaseMessages({ path, id: sessionId }: OpencodeSource, last = Infinity): Generator<StoredMessage> {
  const query = readDatabase(path);
  for (const { table, id, createdMs, type } of messageRows(query, sessionId).slice(-last)) {
    const [stored] = query(`SELECT ${DATA} FROM ${table} WHERE id = ?`, [id]);
    if (!stored) continue;
    const data = messageSchema.safeParse(parseObject(String(stored.data))).data;
    if (table === 'message') yield { id, type: data?.role, createdMs, data, parts: partsOf(query, id) };
    else yield { id, type, createdMs, data, parts: data?.content ?? [] };
  }
}

/** A session can move between the two engines, and a migration copies turns under their ids and times. */
function messageRows(query: Query, sessionId: string): MessageRow[] {
  const tables = tablesOf(query);
  function rowsOf(table: MessageRow['table'], type: string, order: string): MessageRow[] {
    if (!tables.has(table)) return [];
    const sql = `SELECT ${ID}, ${CREATED}, ${type} AS type FROM ${table} WHERE session_id = ? ORDER BY ${order}`;
    const rows = query(sql, [sessionId]);
    return rows.map((row) => ({ table, id: String(row.id), createdMs: Number(row.created), type: String(row.type) }));
  }
  const older = rowsOf('message', "''", 'time_created, id');
  const newer = rowsOf('session_message', 'CAST(type AS BLOB)', 'seq');
  const first = older[0];
  const last = older.at(-1);
  if (!first || !last) return newer;

  const olderIds = new Set(older.map(({ id }) => id));
  const own = newer.filter(({ id }) => !olderIds.has(id));
  const before = own.filter(({ createdMs }) => createdMs < first.createdMs);
  const after = own.filter(({ createdMs }) => createdMs > last.createdMs);
  return [...before, ...older, ...after];
}

/** About how large a session's record is. */
export function bytesInDatabase({ path, id }: OpencodeSource): number {
  const query = readDatabase(path);
  const present = tablesOf(query);
  const tables = ['message', 'part', 'session_message'].filter((table) => present.has(table));
  return tables.reduce((sum, table) => sum + sizeOf(query, table, 'data', { session_id: id }), 0);
}

function partsOf(query: Query, messageId: string): StoredMessage['parts'] {
  return query(`SELECT ${ID}, ${DATA} FROM part WHERE message_id = ? ORDER BY part.id`, [messageId]).map(
    ({ id, data }) => partSchema.safeParse({ ...parseObject(String(data)), id }).data,
  );
}

export function tablesOf(query: Query): Set<string> {
  const rows = query("SELECT CAST(name AS BLOB) AS name FROM sqlite_master WHERE type = 'table'");
  return new Set(rows.map(({ name }) => String(name)));
}
