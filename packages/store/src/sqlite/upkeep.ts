// Finds damage in the durable files, and saves what can be saved of the kept conversations.
// Damage comes in two sizes: a record that fails its checksum, and a page that SQLite cannot read.
import { existsSync, renameSync, rmSync } from 'node:fs';
import { messageOf, whenReleased } from '@confer/host';
import { ConferError } from '@confer/protocol';
import type { Database, Row } from '@confer/sqlite';
import type { Damage, StoredMessage } from '../contract.js';
import type { DatabaseFile } from './file.js';
import { keptFile } from './kept.js';
import { damaged, isDamage, unlessDamaged, unseal } from './sealed.js';
import { baseOf, IN_RANGE, MESSAGES_PER_CONVERSATION } from './shelf.js';

const PAGE_ROWS = 200;

type DurableFiles = Record<'kept' | 'marks' | 'journal' | 'pushed', DatabaseFile>;

export async function verify({ kept, marks, journal, pushed }: DurableFiles): Promise<Damage[]> {
  const found: Damage[] = [];
  async function check(file: DatabaseFile, body: (database: Database) => void): Promise<void> {
    await file.read(undefined, body).catch((error: unknown) => {
      if (!isDamagedFile(error)) throw error;
      found.push({ message: `${error.message}; ${error.hint}`, isInKept: file === kept });
    });
  }

  await check(kept, (database) => {
    checkPages(database);
    for (const key of damagedConversations(database)) {
      found.push({ message: `a record in ${kept.path} is damaged`, isInKept: true, key });
    }
  });
  const sealedColumns: [DatabaseFile, Record<string, string>][] = [
    [marks, { marks: 'mark' }],
    [journal, { records: 'record' }],
    [pushed, { sessions: 'session', tokens: 'token', messages: 'body' }],
  ];
  for (const [file, columns] of sealedColumns) {
    await check(file, (database) => {
      checkPages(database);
      for (const [table, column] of Object.entries(columns)) checkRecords(database, table, column);
    });
  }
  return found;
}

export function salvage(kept: DatabaseFile, key: string): Promise<StoredMessage[]> {
  return kept.read([], (database) => {
    const base = baseOf(database, key);
    if (base === undefined) return [];
    return readableRows(database, base, totalOf(database, key)).flatMap(
      (row) => unlessDamaged(() => unseal<StoredMessage>([row])) ?? [],
    );
  });
}

export async function rebuildKept(kept: DatabaseFile): Promise<string> {
  const fresh = keptFile(`${kept.path}.new`);
  rmSync(fresh.path, { force: true });
  await fresh.write(() => undefined);

  const readOrNothing = (body: (database: Database) => Row[]): Promise<Row[]> =>
    kept.read([], body).catch((error: unknown) => {
      if (isDamagedFile(error)) return [];
      throw error;
    });
  for (const { id, key, state, note } of await readOrNothing(readableConversations)) {
    const base = Number(id) * MESSAGES_PER_CONVERSATION;
    const rows = await readOrNothing((database) => readableRows(database, base, totalIn(state)));
    await fresh.write((database) => {
      database.run('REPLACE INTO conversations VALUES (CAST(? AS INTEGER), ?, ?, ?)', [
        Number(id),
        String(key),
        state ? String(state) : null,
        note ? String(note) : null,
      ]);
      for (const row of rows) {
        database.run('REPLACE INTO messages VALUES (CAST(? AS INTEGER), ?)', [Number(row.id), String(row.sealed)]);
      }
    });
  }

  // The old file stays, as a recovery tool may get more out of it.
  let aside = `${kept.path}.damaged`;
  for (let number = 2; existsSync(aside); number++) aside = `${kept.path}.damaged-${number}`;
  fresh.close();
  kept.close();
  try {
    whenReleased(() => renameSync(kept.path, aside));
    whenReleased(() => renameSync(fresh.path, kept.path));
  } catch (cause) {
    const hint = 'stop `confer serve` and the agents that use Confer over MCP, and try again';
    throw new ConferError('unavailable', `cannot replace ${kept.path}: ${messageOf(cause)}`, { hint, cause });
  }
  return aside;
}

function isDamagedFile(error: unknown): error is ConferError {
  return ConferError.is(error) && isDamage(error.cause);
}

function checkPages(database: Database): void {
  const verdict = String(Object.values(database.all('PRAGMA quick_check(1)')[0] ?? {})[0]);
  if (verdict !== 'ok') throw damaged(verdict.split('\n').at(-1) ?? verdict);
}

function checkRecords(database: Database, table: string, column: string): void {
  const sql = `SELECT rowid AS id, CAST(${column} AS BLOB) AS sealed FROM ${table}
    WHERE rowid > CAST(? AS INTEGER) ORDER BY rowid LIMIT ${PAGE_ROWS}`;
  for (let rows = database.all(sql, [-1]); rows.length > 0; rows = database.all(sql, [Number(rows.at(-1)?.id)])) {
    for (const row of rows) unseal([row]);
  }
}

function damagedConversations(database: Database): string[] {
  const isWhole = ({ id, state, note }: Row): boolean => {
    // A first write that was interrupted has no state yet, and is made again by the next sync.
    if (state === null) return true;
    const total = totalIn(state);
    if (total === undefined || !unlessDamaged(() => unseal([{ sealed: note ?? null }]))) return false;
    const rows = readableRows(database, Number(id) * MESSAGES_PER_CONVERSATION, total);
    return rows.length === total && rows.every((row) => unlessDamaged(() => unseal([row])));
  };
  return readableConversations(database).flatMap((row) => (isWhole(row) ? [] : String(row.key)));
}

function readableConversations(database: Database): Row[] {
  const select =
    'SELECT id, CAST(key AS BLOB) AS key, CAST(state AS BLOB) AS state, CAST(note AS BLOB) AS note FROM conversations';
  const all = unlessDamaged(() => database.all(select));
  if (all) return all;
  // The index on the keys lies in other pages than the rows, and so may still list them.
  const ids = database.all('SELECT id FROM conversations ORDER BY key');
  return ids.flatMap(
    ({ id }) => unlessDamaged(() => database.all(`${select} WHERE id = CAST(? AS INTEGER)`, [Number(id)])) ?? [],
  );
}

/** The rows of one conversation's messages, without those in pages that cannot be read. */
function readableRows(database: Database, base: number, total: number | undefined): Row[] {
  const sql = `SELECT id, CAST(body AS BLOB) AS sealed FROM messages WHERE ${IN_RANGE} ORDER BY id`;
  const between = (from: number, to: number): Row[] | undefined =>
    unlessDamaged(() => database.all(sql, [base + from, base + to]));
  const all = between(0, total ?? MESSAGES_PER_CONVERSATION);
  return all ?? Array.from({ length: total ?? 0 }, (_, index) => between(index, index + 1) ?? []).flat();
}

function totalOf(database: Database, key: string): number | undefined {
  return totalIn(database.all('SELECT CAST(state AS BLOB) AS state FROM conversations WHERE key = ?', [key])[0]?.state);
}

function totalIn(state: Row[string] | undefined): number | undefined {
  const records = unlessDamaged(() => unseal<[string, { total: number }]>([{ sealed: state ?? null }]));
  return records?.[0]?.[1].total;
}
