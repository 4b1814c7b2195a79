import { hashText, type Listing, parseObject } from '@confer/adapter-kit';
import { type Query, readDatabase, safeText, sizeOf } from '@confer/adapter-kit/sqlite';
import { messageSchema, type OpencodeSource, partSchema, type StoredMessage, sessionSchema } from './records.js';

const SESSION_TABLES = ['session_v2', 'session'];
const TEXT_COLUMNS = ['id', 'parent_id', 'directory', 'title', 'revert'];
const TIME_COLUMNS = ['time_created', 'time_updated', 'time_archived'];
/** Only the latest messages still change in place. Checking no others keeps a listing off the bulk of the file. */
const CHANGING_MESSAGES = 4;

const ID = 'CAST(id AS BLOB) AS id';
const DATA = `${safeText('data')} AS data`;
const CHANGES = "total(time_updated) || ':' || total(octet_length(data))";

export function listDatabase(path: string, only?: string): Listing<OpencodeSource> {
  const query = readDatabase(path);
  const tables = tablesOf(query);
  const sessionTables = SESSION_TABLES.filter((table) => tables.has(table));
  const messageTables = ['message', 'session_message'].filter((table) => tables.has(table));
  if (tables.size > 0 && (sessionTables.length === 0 || messageTables.length === 0)) {
    return {
      sources: [],
      problems: [`${path} has a schema that Confer does not know, with the tables ${[...tables].join(', ')}`],
    };
  }

  const latest = (table: string): string =>
    `SELECT id FROM ${table} WHERE session_id = s.id ORDER BY time_created DESC LIMIT ${CHANGING_MESSAGES}`;
  const probes = messageTables.map((table) => `SELECT ${CHANGES} FROM ${table} WHERE id IN (${latest(table)})`);
  if (tables.has('message') && tables.has('part')) {
    probes.push('SELECT count(*) FROM part WHERE session_id = s.id');
    probes.push(`SELECT ${CHANGES} FROM part WHERE message_id IN (${latest('message')})`);
  }
  const activity = messageTables.map(
    (table) => `coalesce((SELECT max(time_created) FROM ${table} WHERE session_id = s.id), 0)`,
  );
  const counts = messageTables.map((table) => `(SELECT count(*) FROM ${table} WHERE session_id = s.id)`);

  const sources = sessionTables.flatMap((table) => {
    const present = new Set(query(`SELECT name FROM pragma_table_info('${table}')`).map(({ name }) => name));
    const columns = [
      ...TEXT_COLUMNS.filter((name) => present.has(name)).map((name) => `CAST(${name} AS BLOB) AS ${name}`),
      ...TIME_COLUMNS.filter((name) => present.has(name)).map((name) => `CAST(${name} AS INTEGER) AS ${name}`),
      `${probes.map((probe) => `(${probe})`).join(" || ',' || ")} AS changes`,
      `${counts.join(' + ')} AS messages`,
      `CAST(max(0, ${activity.join(', ')}) AS INTEGER) AS active`,
    ];
    const select = `SELECT ${columns.join(', ')} FROM ${table} s`;
    const rows = only ? query(`${select} WHERE s.id = ?`, [only]) : query(select);
    return rows.flatMap((row) => {
      const session = sessionSchema.safeParse({
        ...row,
        parentID: row.parent_id,
        revert: row.revert && parseObject(String(row.revert)),
        time: {
          created: row.time_created,
          updated: Math.max(Number(row.time_updated ?? 0), Number(row.active)),
          archived: row.time_archived,
        },
      }).data;
      if (!session) return [];
      const progress = { messages: Number(row.messages), lastMs: Number(row.active) };
      return { id: session.id, path, fingerprint: String(hashText(JSON.stringify(row))), session, progress };
    });
  });
  return { sources, problems: [] };
}

/** With `last`, only that many from the end. */
export function* databaseMessages({ path, id }: OpencodeSource, last = Infinity): Generator<StoredMessage> {
  const query = readDatabase(path);
  const tables = tablesOf(query);
  const rowsOf = (table: string, columns: string, order: string) =>
    tables.has(table)
      ? query(`SELECT ${ID}, ${columns} FROM ${table} WHERE session_id = ? ORDER BY ${order}`, [id])
      : [];
  const created = 'CAST(time_created AS INTEGER) AS created';
  const older = rowsOf('message', created, 'time_created, id');
  const newer = rowsOf('session_message', `${created}, CAST(type AS BLOB) AS type`, 'seq');

  // A session can move between the two engines, and a migration copies turns under their ids and times.
  const olderIds = new Set(older.map((row) => row.id));
  const [first = Infinity, latest = -Infinity] = [older[0], older.at(-1)].map((row) => row && Number(row.created));
  const own = newer.filter((row) => !olderIds.has(row.id));
  const before = own.filter((row) => Number(row.created) < first);
  const after = own.filter((row) => Number(row.created) >= first && Number(row.created) > latest);

  for (const row of [...before, ...older, ...after].slice(-last)) {
    const isNewer = 'type' in row;
    const [stored] = query(`SELECT ${DATA} FROM ${isNewer ? 'session_message' : 'message'} WHERE id = ?`, [
      row.id ?? '',
    ]);
    if (!stored) continue;
    const data = messageSchema.safeParse(parseObject(String(stored.data))).data;
    const parts = isNewer ? (data?.content ?? []) : partsOf(query, String(row.id));
    yield {
      id: String(row.id),
      type: isNewer ? String(row.type) : data?.role,
      createdMs: Number(row.created),
      data,
      parts,
    };
  }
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

function tablesOf(query: Query): Set<string> {
  const rows = query("SELECT CAST(name AS BLOB) AS name FROM sqlite_master WHERE type = 'table'");
  return new Set(rows.map(({ name }) => String(name)));
}
