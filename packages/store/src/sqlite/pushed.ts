import type { Database } from '@confer/sqlite';
import type { PushedFilter, PushedSession, PushedSessions } from '../pushed.js';
import { baseHolds, columnsOf, conditionOf, indexChangesOf, orderOf, usageIn } from '../sql.js';
import { type Condition, sqliteCondition } from './dialect.js';
import type { DatabaseFile } from './file.js';
import { seal, sealedList, unseal } from './sealed.js';
import { dropDeletedWords, sqliteIndex, writeToIndex } from './search-index.js';

export const PUSHED_MIGRATIONS = [
  `CREATE TABLE sessions (key TEXT PRIMARY KEY, owner TEXT, origin TEXT, kind TEXT, id TEXT, native_id TEXT, name TEXT,
     parent_id TEXT, folder TEXT, repository TEXT, updated_at TEXT, archived INTEGER, subagent INTEGER, removed INTEGER,
     version INTEGER NOT NULL UNIQUE, session TEXT NOT NULL);
   CREATE INDEX sessions_by_time ON sessions (updated_at DESC, key);
   CREATE INDEX sessions_by_id ON sessions (id);
   CREATE INDEX sessions_by_native_id ON sessions (native_id);
   CREATE INDEX sessions_by_parent ON sessions (parent_id);
   CREATE TABLE tokens (hash TEXT PRIMARY KEY, token TEXT NOT NULL);
   CREATE TABLE conversations (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, state TEXT, note TEXT);
   CREATE TABLE messages (id INTEGER PRIMARY KEY, body TEXT NOT NULL);
   CREATE VIRTUAL TABLE postings USING fts5(words, content = '', contentless_delete = 1, detail = none, tokenize = ascii);
   CREATE VIRTUAL TABLE indexed_words USING fts5vocab(postings, row);
   CREATE TABLE words (checksum INTEGER NOT NULL, block BLOB NOT NULL);
   CREATE TABLE generation (value INTEGER NOT NULL);`,
];

export function sqlitePushed(file: DatabaseFile): PushedSessions {
  const index = sqliteIndex(file);
  return {
    messages: index.messages,
    messagesAt: index.messagesAt,
    postings: index.postings,
    postingsIn: index.postingsIn,
    areCommon: index.areCommon,
    tagged: index.tagged,
    async wordsContaining(fragment, limit) {
      // A large push drops the list of words. The first search afterwards has to make it anyway, and so saves it.
      if (!(await index.isSettled())) await index.settle().catch(() => undefined);
      return index.wordsContaining(fragment, limit);
    },
    find: (filter, page) => file.read([], (database) => find(database, filter, page)),
    count: (filter) =>
      file.read(0, (database) => {
        const { sql, values } = whereOf(filter);
        return Number(database.all(`SELECT count(*) AS amount FROM sessions WHERE ${sql}`, values)[0]?.amount);
      }),
    usage: async (keys) => usageIn(await index.notes(keys)),
    neighbours: (ids) =>
      file.read([], (database) => {
        const nearest = ['id', 'native_id'].flatMap((column) => [
          `(SELECT max(${column}) FROM sessions WHERE ${column} < given.value)`,
          `(SELECT min(${column}) FROM sessions WHERE ${column} > given.value)`,
        ]);
        const rows = database.all(`SELECT json_array(${nearest.join()}) AS ids FROM json_each(?) AS given`, [
          JSON.stringify(ids),
        ]);
        return rows.flatMap((row) => (JSON.parse(String(row.ids)) as (string | null)[]).flatMap((id) => id ?? []));
      }),
    version: () => file.read(0, versionOf),
    async scrub() {
      await file.write(dropDeletedWords);
      await file.vacuum();
    },

    async write(changes) {
      const removes = changes.some(({ session }) => session.removed);
      const written = await file.write((database) => {
        const indexed: ReturnType<typeof indexChangesOf> = [];
        const made = changes.map((change) => {
          const [stored] = find(database, { keys: [change.session.key], withRemoved: true });
          if (!baseHolds(change, stored)) return false;
          const version = versionOf(database) + 1;
          const row = { ...columnsOf(change.session), version, session: seal({ ...change.session, version }) };
          const columns = Object.keys(row);
          const placeholders = columns.map(() => '?');
          database.run(`REPLACE INTO sessions (${columns.join()}) VALUES (${placeholders.join()})`, Object.values(row));
          indexed.push(...indexChangesOf(change, stored));
          return true;
        });
        writeToIndex(database, indexed);
        if (removes) dropDeletedWords(database);
        return made;
      });
      if (removes) await file.vacuum();
      return written;
    },
  };
}

function find(
  database: Database,
  filter: PushedFilter,
  { offset = 0, limit = -1 } = {},
): (PushedSession & { version: number })[] {
  const { sql, values } = whereOf(filter);
  const page = `SELECT session FROM sessions WHERE ${sql} ORDER BY ${orderOf(filter)} LIMIT CAST(? AS INTEGER) OFFSET CAST(? AS INTEGER)`;
  return unseal(database.all(`SELECT ${sealedList('session')} FROM (${page})`, [...values, limit, offset]));
}

function whereOf(filter: PushedFilter): Condition {
  return sqliteCondition((dialect) => conditionOf(filter, dialect));
}

function versionOf(database: Database): number {
  return Number(database.all('SELECT max(version) AS version FROM sessions')[0]?.version ?? 0);
}
