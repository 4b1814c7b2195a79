// The tables that the index and the kept conversations have in common.
import type { Database } from '@confer/sqlite';
import type { Change, Shelf, StoredMessage } from '../contract.js';
import { storedFields } from '../stored-fields.js';
import type { DatabaseFile } from './file.js';
import { damaged, isDamage, seal, sealedList, unlessDamaged, unseal } from './sealed.js';

/** A message's row id is its conversation's times this, plus its index: a conversation is one range of rows. */
export const MESSAGES_PER_CONVERSATION = 2 ** 24;
const PAGE_MESSAGES = 1000;
const PAGE_BYTES = 4 * 1024 * 1024;

/** Keeping copies messages from one shelf to the other, and need not seal them a second time. */
const sealedForms = new WeakMap<StoredMessage, string>();

export const IN_RANGE = 'id >= CAST(? AS INTEGER) AND id < CAST(? AS INTEGER)';

export interface ShelfHooks<State, Note, M extends StoredMessage> {
  /** Before the message rows with ids in this range are deleted. */
  deleting?(database: Database, range: [number, number], isOnlyTheLast: boolean): void;
  /** After a change's rows are inserted; `base` is the row id of the conversation's message 0. */
  written?(database: Database, base: number, change: Change<State, Note, M>): void;
  /** After a change that has no state. */
  leftUnfinished?(database: Database, key: string): void;
  /** Last in a write's transaction. */
  committing?(database: Database, changes: readonly Change<State, Note, M>[]): void;
}

export function sqliteShelf<State extends { total: number }, Note, M extends StoredMessage>(
  file: Pick<DatabaseFile, 'read' | 'write' | 'size'>,
  hooks: ShelfHooks<State, Note, M> = {},
): Shelf<State, Note, M> {
  return {
    states: (keys, onDamaged) => file.read(new Map(), (database) => byKey<State>(database, 'state', keys, onDamaged)),
    notes: (keys, onDamaged) => file.read(new Map(), (database) => byKey<Note>(database, 'note', keys, onDamaged)),

    messages: (key, from, to) =>
      file.read([], (database) => {
        const base = baseOf(database, key);
        if (from >= to) return [];
        if (base === undefined) throw damaged(`the messages of ${key} are missing`);
        const end = pageEnd(database, base + from, base + Math.min(to, from + PAGE_MESSAGES));
        const sql = `SELECT ${sealedList('body')} FROM messages WHERE ${IN_RANGE}`;
        const messages = unseal<StoredMessage>(database.all(sql, [base + from, end]), (message, sealed) =>
          sealedForms.set(message, sealed),
        );
        if (messages.length > 0 && messages.every(({ index }, position) => index === from + position)) return messages;
        throw damaged(`messages of ${key} are missing`);
      }),

    async write(changes) {
      if (changes.length === 0) return;
      await file.write((database) => applyChanges(database, changes, hooks));
    },

    async remove(keys) {
      if (keys.length === 0 || file.size() === 0) return;
      await file.write((database) => {
        for (const key of keys) {
          const base = baseOf(database, key);
          if (base !== undefined) deleteRows(database, hooks, base, 0);
          database.run('DELETE FROM conversations WHERE key = ?', [key]);
        }
      });
    },
  };
}

function byKey<T>(
  database: Database,
  column: 'state' | 'note',
  keys: readonly string[] | undefined,
  onDamaged: ((key: string) => void) | undefined,
): Map<string, T> {
  const rows = keys ? 'conversations WHERE key IN (SELECT value FROM json_each(?))' : 'conversations';
  const values = keys ? [JSON.stringify(keys)] : [];
  try {
    return new Map(unseal<[string, T]>(database.all(`SELECT ${sealedList(column)} FROM ${rows}`, values)));
  } catch (error) {
    if (!onDamaged || !isDamage(error)) throw error;
  }

  // Row by row is slower, and tells which records are the damaged ones.
  const found = new Map<string, T>();
  for (const row of database.all(
    `SELECT CAST(key AS BLOB) AS key, CAST(${column} AS BLOB) AS sealed FROM ${rows}`,
    values,
  )) {
    const records = unlessDamaged(() => unseal<[string, T]>([row]));
    if (!records) onDamaged(String(row.key));
    for (const [key, value] of records ?? []) found.set(key, value);
  }
  return found;
}

export function applyChanges<State extends { total: number }, Note, M extends StoredMessage>(
  database: Database,
  changes: readonly Change<State, Note, M>[],
  hooks: ShelfHooks<State, Note, M>,
): void {
  for (const change of changes) writeMessages(database, change, hooks);
  // States come last: writing one runs a trigger, and FTS5 then saves the words that it was gathering in memory.
  for (const change of changes) writeState(database, change, hooks);
  hooks.committing?.(database, changes);
}

function deleteRows(
  database: Database,
  hooks: Pick<ShelfHooks<never, never, never>, 'deleting'>,
  base: number,
  from: number,
  to = MESSAGES_PER_CONVERSATION,
): void {
  const range: [number, number] = [base + from, base + to];
  const rows = database.all(`SELECT id FROM messages WHERE ${IN_RANGE} LIMIT 2`, range).length;
  if (rows === 0) return;
  hooks.deleting?.(database, range, rows === 1 && to !== MESSAGES_PER_CONVERSATION);
  database.run(`DELETE FROM messages WHERE ${IN_RANGE}`, range);
}

function writeMessages<State extends { total: number }, Note, M extends StoredMessage>(
  database: Database,
  change: Change<State, Note, M>,
  hooks: ShelfHooks<State, Note, M>,
): void {
  const { key, messages, state } = change;
  if (baseOf(database, key) === undefined) database.run('INSERT INTO conversations (key) VALUES (?)', [key]);
  const base = baseOf(database, key) ?? 0;
  const from = messages[0]?.index ?? 0;
  deleteRows(database, hooks, base, from, from + messages.length);
  if (state) deleteRows(database, hooks, base, state.total);
  for (const message of messages) {
    const body = sealedForms.get(message) ?? seal(storedFields(message));
    database.run('INSERT INTO messages (id, body) VALUES (CAST(? AS INTEGER), ?)', [base + message.index, body]);
  }
  hooks.written?.(database, base, change);
}

function writeState<State, Note>(
  database: Database,
  { key, state, note }: Change<State, Note, StoredMessage>,
  hooks: Pick<ShelfHooks<never, never, never>, 'leftUnfinished'>,
): void {
  if (!state) {
    hooks.leftUnfinished?.(database, key);
    return;
  }
  const sealed = [seal([key, state]), note === undefined ? null : seal([key, note])];
  database.run('UPDATE conversations SET state = ?, note = ? WHERE key = ?', [...sealed, key]);
}

export function baseOf(database: Database, key: string): number | undefined {
  const [row] = database.all('SELECT id FROM conversations WHERE key = ?', [key]);
  return row && Number(row.id) * MESSAGES_PER_CONVERSATION;
}

function pageEnd(database: Database, from: number, to: number): number {
  const sizes = `SELECT id, sum(octet_length(body)) OVER (ORDER BY id) AS bytes FROM messages WHERE ${IN_RANGE}`;
  const [row] = database.all(`SELECT min(id) + 1 AS id FROM (${sizes}) WHERE bytes > ${PAGE_BYTES}`, [from, to]);
  return Number(row?.id ?? to);
}
