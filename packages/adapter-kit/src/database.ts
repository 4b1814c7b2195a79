import { existsSync, readSync } from 'node:fs';
import { vfsWithoutLocks } from '@confer/host/platform';
import { ConferError } from '@confer/protocol';
import { type Database, openDatabase, SqliteError, type SqlValue } from '@confer/sqlite';
import { withFile } from './files/chunks.js';
import { MAX_LINE_BYTES } from './files/lines.js';
import { fingerprintOf } from './files/walk.js';

const LOCK_WAIT_MS = 2000;
const IDLE_CLOSE_MS = 1000;
const ROWS_AT_ONCE = 100;

/**
 * Runs a query. Select text as `CAST(column AS BLOB)`, which comes back as a string:
 * read directly, another program's invalid UTF-8 aborts the process on some drivers.
 */
export type Query = (sql: string, parameters?: SqlValue[]) => Record<string, string | number | null>[];

export interface Columns {
  text: readonly string[];
  numbers: readonly string[];
}

const connections = new Map<string, { database: Database; state: string; timer: NodeJS.Timeout }>();

/** Queries an agent's SQLite file, live or idle, without writing to it or creating files beside it. */
export function readDatabase(path: string): Query {
  return (sql, parameters) => {
    try {
      const rows = connectionTo(path).all(sql, parameters);
      return rows.map((row) => Object.fromEntries(Object.entries(row).map(([key, value]) => [key, decoded(value)])));
    } catch (cause) {
      if (!(cause instanceof SqliteError)) throw cause;
      if (cause.fault !== 'busy')
        throw new ConferError('unreadable', `cannot read ${path}: ${cause.message}`, { cause });
      const message = `${path} is temporarily unavailable: another program has it locked`;
      throw new ConferError('unavailable', message, { hint: 'try again in a moment', cause });
    }
  };
}

/** The names of a table's columns. There are none when there is no such table. */
export function columnsOf(query: Query, table: string): Set<string> {
  const rows = query('SELECT CAST(name AS BLOB) AS name FROM pragma_table_info(?)', [table]);
  return new Set(rows.map(({ name }) => String(name)));
}

/**
 * What to put after `SELECT` for these columns of a table. Each comes as text or as a number, and as null where this
 * version of the agent has no such column or the text is too long to read.
 */
export function selection(query: Query, table: string, wanted: Columns): string {
  const present = columnsOf(query, table);
  const column = (name: string, expression: string): string => `${present.has(name) ? expression : 'NULL'} AS ${name}`;
  return [
    ...wanted.text.map((name) => column(name, safeText(`${table}.${name}`))),
    ...wanted.numbers.map((name) => column(name, `CAST(${table}.${name} AS REAL)`)),
  ].join(', ');
}

/** The matching rows of a table in the order in which they were added, a few at a time. Each has its `rowid`. */
export function* rowsInOrder(
  query: Query,
  table: string,
  wanted: Columns,
  matching: Record<string, SqlValue> = {},
): Generator<ReturnType<Query>[number]> {
  const conditions = [...Object.keys(matching).map((name) => `${table}.${name} = ?`), 'rowid > ?'];
  const sql = `SELECT rowid AS rowid, ${selection(query, table, wanted)} FROM ${table}
    WHERE ${conditions.join(' AND ')} ORDER BY rowid LIMIT ${ROWS_AT_ONCE}`;
  const rowsAfter = (rowid: number): ReturnType<Query> => query(sql, [...Object.values(matching), rowid]);
  for (let rows = rowsAfter(-1); rows.length > 0; rows = rowsAfter(Number(rows.at(-1)?.rowid))) yield* rows;
}

/** The bytes that a column holds in the matching rows, for the fact `bytes`. */
export function sizeOf(query: Query, table: string, column: string, matching: Record<string, SqlValue>): number {
  const conditions = Object.keys(matching).map((name) => `${name} = ?`);
  const sql = `SELECT total(octet_length(${column})) AS size FROM ${table} WHERE ${conditions.join(' AND ')}`;
  return Number(query(sql, Object.values(matching))[0]?.size);
}

/** An expression that reads a text safely, and gives null for one that is too long. */
export function safeText(column: string): string {
  return `CASE WHEN octet_length(${column}) <= ${MAX_LINE_BYTES} THEN CAST(${column} AS BLOB) END`;
}

/** One connection serves a run of queries, since libsql gives back its file handles only at garbage collection. */
function connectionTo(path: string): Database {
  const hasLog = existsSync(`${path}-wal`);
  const hasSharedMemory = existsSync(`${path}-shm`);
  const state = [fingerprintOf(path), hasLog, hasSharedMemory || fingerprintOf(`${path}-wal`)].join();
  const current = connections.get(path);
  if (current?.state === state) {
    current.timer.refresh();
    return current.database;
  }
  disconnect(path);

  const parameters: Record<string, string> = { mode: 'ro' };
  // Without both side files no program has the database open, and an ordinary open would create them.
  const abandonedLog = hasLog && !hasSharedMemory;
  if (abandonedLog) parameters.vfs = vfsWithoutLocks();
  if (!hasLog && isInWalMode(path)) parameters.immutable = '1';
  const database = openDatabase(path, { parameters, busyTimeoutMs: LOCK_WAIT_MS });
  if (abandonedLog) database.exec('PRAGMA locking_mode = EXCLUSIVE');
  connections.set(path, { database, state, timer: setTimeout(disconnect, IDLE_CLOSE_MS, path).unref() });
  return database;
}

function disconnect(path: string): void {
  const connection = connections.get(path);
  connections.delete(path);
  clearTimeout(connection?.timer);
  connection?.database.close();
}

function isInWalMode(path: string): boolean {
  const writeVersion = Buffer.alloc(1);
  withFile(path, (descriptor) => readSync(descriptor, writeVersion, 0, 1, 18));
  return writeVersion[0] === 2;
}

function decoded(value: string | number | Buffer | null): string | number | null {
  return Buffer.isBuffer(value) ? value.toString() : value;
}
