import { hashText, type Listing, parseObject } from '@confer/adapter-kit';
import { columnsOf, type Query, readDatabase } from '@confer/adapter-kit/sqlite';
import { tablesOf } from './database-messages.js';
import { type OpencodeSource, sessionSchema } from './records.js';

const SESSION_TABLES = ['session_v2', 'session'];
const MESSAGE_TABLES = ['message', 'session_message'];
const TEXT_COLUMNS = ['id', 'parent_id', 'directory', 'title', 'revert'];
const TIME_COLUMNS = ['time_created', 'time_updated', 'time_archived'];
/** Only the latest messages still change in place. Checking no others keeps a listing off the bulk of the file. */
const CHANGING_MESSAGES = 4;
const CHANGES = "total(time_updated) || ':' || total(octet_length(data))";

export function listDatabase(path: string, only?: string): Listing<OpencodeSource> {
  const query = readDatabase(path);
  const tables = tablesOf(query);
  const sessionTables = SESSION_TABLES.filter((table) => tables.has(table));
  const isKnown = sessionTables.length > 0 && MESSAGE_TABLES.some((table) => tables.has(table));
  if (tables.size > 0 && !isKnown) {
    const problem = `${path} has a schema that Confer does not know, with the tables ${[...tables].join(', ')}`;
    return { sources: [], problems: [problem] };
  }

  const rows = sessionTables.flatMap((table) => {
    const columns = [...ownColumns(query, table), ...messageColumns(tables)];
    const select = `SELECT ${columns.join(', ')} FROM ${table} s`;
    return only ? query(`${select} WHERE s.id = ?`, [only]) : query(select);
  });
  return { sources: rows.flatMap((row) => sourceOf(path, row) ?? []), problems: [] };
}

function ownColumns(query: Query, table: string): string[] {
  const present = columnsOf(query, table);
  return [
    ...TEXT_COLUMNS.filter((name) => present.has(name)).map((name) => `CAST(${name} AS BLOB) AS ${name}`),
    ...TIME_COLUMNS.filter((name) => present.has(name)).map((name) => `CAST(${name} AS INTEGER) AS ${name}`),
  ];
}

/** For the session `s`: a text that changes with its messages, their number, and the time of the last. */
function messageColumns(tables: ReadonlySet<string>): string[] {
  const messageTables = MESSAGE_TABLES.filter((table) => tables.has(table));
  const latest = (table: string): string =>
    `SELECT id FROM ${table} WHERE session_id = s.id ORDER BY time_created DESC LIMIT ${CHANGING_MESSAGES}`;
  const changes = messageTables.map((table) => `(SELECT ${CHANGES} FROM ${table} WHERE id IN (${latest(table)}))`);
  if (tables.has('message') && tables.has('part')) {
    changes.push('(SELECT count(*) FROM part WHERE session_id = s.id)');
    changes.push(`(SELECT ${CHANGES} FROM part WHERE message_id IN (${latest('message')}))`);
  }
  const counts = messageTables.map((table) => `(SELECT count(*) FROM ${table} WHERE session_id = s.id)`);
  const times = messageTables.map(
    (table) => `coalesce((SELECT max(time_created) FROM ${table} WHERE session_id = s.id), 0)`,
  );
  return [
    `${changes.join(" || ',' || ")} AS changes`,
    `${counts.join(' + ')} AS messages`,
    `CAST(max(0, ${times.join(', ')}) AS INTEGER) AS active`,
  ];
}

function sourceOf(path: string, row: ReturnType<Query>[number]): OpencodeSource | undefined {
  const progress = { messages: Number(row.messages), lastMs: Number(row.active) };
  const session = sessionSchema.safeParse({
    ...row,
    parentID: row.parent_id,
    revert: row.revert && parseObject(String(row.revert)),
    time: {
      created: row.time_created,
      updated: Math.max(Number(row.time_updated ?? 0), progress.lastMs),
      archived: row.time_archived,
    },
  }).data;
  return session && { id: session.id, path, fingerprint: String(hashText(JSON.stringify(row))), session, progress };
}
