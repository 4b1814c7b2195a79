import { setTimeout } from 'node:timers/promises';
import type { Database, SqlValue } from '@confer/sqlite';
import type { Journal, JournalRecord } from '../journal.js';
import type { DatabaseFile } from './file.js';
import { seal, sealedList, unseal } from './sealed.js';

const POLL_MS = 20;

export const JOURNAL_MIGRATIONS = [
  `CREATE TABLE records (id INTEGER PRIMARY KEY, stream TEXT NOT NULL, seq INTEGER NOT NULL, type TEXT NOT NULL,
     key TEXT NOT NULL UNIQUE, record TEXT NOT NULL, UNIQUE (stream, seq));
   CREATE INDEX records_by_type ON records (type);`,
];

export function sqliteJournal(file: DatabaseFile): Journal {
  const select = (condition: string, values: SqlValue[]): Promise<JournalRecord[]> =>
    file.read([], (database) => recordsWhere(database, condition, values));
  const head: Journal['head'] = (stream) => file.read(0, (database) => headOf(database, stream));

  return {
    append: (stream, expectedSeq, entries, at) =>
      file.write((database) => {
        if (headOf(database, stream) !== expectedSeq) return 'conflict';
        const keys = entries.map(({ key }) => key);
        const known = recordsWhere(database, 'key IN (SELECT value FROM json_each(?))', [JSON.stringify(keys)]);
        if (known.length > 0 || new Set(keys).size < keys.length) return 'duplicate';
        for (const [position, { type, key, data }] of entries.entries()) {
          const record: JournalRecord = {
            stream,
            seq: expectedSeq + position + 1,
            at: at.toISOString(),
            type,
            key,
            data,
          };
          const values = [stream, record.seq, type, key, seal(record)];
          database.run('INSERT INTO records (stream, seq, type, key, record) VALUES (?, ?, ?, ?, ?)', values);
        }
        return 'appended';
      }),
    read: (stream, afterSeq = 0) => select('stream = ? AND seq > ? ORDER BY seq', [stream, afterSeq]),
    ofType: (types) => select('type IN (SELECT value FROM json_each(?)) ORDER BY id', [JSON.stringify(types)]),
    withKey: async (key) => (await select('key = ?', [key]))[0],
    head,
    since: (after, limit) =>
      file.read([], (database) =>
        database
          .all('SELECT id, stream, type FROM records WHERE id > ? ORDER BY id LIMIT CAST(? AS INTEGER)', [after, limit])
          .map(({ id, stream, type }) => ({ head: Number(id), stream: String(stream), type: String(type) })),
      ),

    // Polled, since watching files is unreliable in sandboxes and on network drives.
    async wait(stream, after, timeoutMs, signal) {
      const deadline = performance.now() + timeoutMs;
      while ((await head(stream)) <= after) {
        if (performance.now() >= deadline) return false;
        await setTimeout(POLL_MS, undefined, { signal });
      }
      return true;
    },
  };
}

function recordsWhere(database: Database, condition: string, values: SqlValue[]): JournalRecord[] {
  return unseal(
    database.all(`SELECT ${sealedList('record')} FROM (SELECT record FROM records WHERE ${condition})`, values),
  );
}

function headOf(database: Database, stream: string | undefined): number {
  const [row] = stream
    ? database.all('SELECT max(seq) AS head FROM records WHERE stream = ?', [stream])
    : database.all('SELECT max(id) AS head FROM records');
  return Number(row?.head ?? 0);
}
