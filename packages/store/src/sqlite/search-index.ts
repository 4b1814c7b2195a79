import type { Json } from '@confer/protocol';
import type { Database, Row } from '@confer/sqlite';
import type { Change, IndexedMessage, IndexState, Posting, SearchIndex, StoredMessage } from '../contract.js';
import type { DerivedFile } from './derived.js';
import { damaged, seal, sealedList, unseal } from './sealed.js';
import { baseOf, IN_RANGE, MESSAGES_PER_CONVERSATION, sqliteShelf } from './shelf.js';

// A posting's row id is its message's, with the role and the flag in two more bits: a search reads no message rows.
const VARIANTS = 4;
const FROM_USER = 1;
const FLAGGED = 2;

export function sqliteIndex(file: DerivedFile): SearchIndex {
  return {
    ...sqliteShelf<IndexState, IndexedMessage>(file, { deleting, written, committing: addWords }),

    checkpoint: (key, revision) =>
      file.read(undefined, (database) => {
        const sql = `SELECT ${sealedList('checkpoint')} FROM checkpoints JOIN conversations USING (id) WHERE key = ?`;
        const [[writtenWith, checkpoint] = []] = unseal<[string, Json]>(database.all(sql, [key]));
        return writtenWith === revision ? checkpoint : undefined;
      }),

    messagesAt: (key, indexes) =>
      file.read([], (database) => {
        const base = baseOf(database, key) ?? 0;
        const sql = `SELECT ${sealedList('body')} FROM messages WHERE id IN (SELECT value FROM json_each(?))`;
        const messages = unseal<StoredMessage>(
          database.all(sql, [JSON.stringify(indexes.map((index) => base + index))]),
        );
        if (messages.length !== indexes.length) throw damaged(`messages of ${key} are missing`);
        return messages;
      }),

    wordsContaining: (fragment, limit) =>
      file.read([], (database) => {
        const matching = 'SELECT word FROM words WHERE instr(word, ?) LIMIT CAST(? AS INTEGER)';
        return listIn(
          database.all(`SELECT CAST(group_concat(word) AS BLOB) AS list FROM (${matching})`, [fragment, limit]),
        );
      }),

    postings: (words) => file.read(new Map(), (database) => postingsOf(database, words)),

    generation: () =>
      file.read(0, (database) =>
        Number(database.all('SELECT CAST(value AS INTEGER) AS value FROM generation')[0]?.value),
      ),
  };
}

/** Deleted postings and words linger until this merges them away. */
export function dropDeletedWords(database: Database): void {
  database.exec(`
    INSERT INTO postings (postings) VALUES ('optimize');
    CREATE VIRTUAL TABLE IF NOT EXISTS temp.live_words USING fts5vocab(main, postings, row);
    DELETE FROM words WHERE word NOT IN (SELECT term FROM temp.live_words);
    DELETE FROM checkpoints WHERE id NOT IN (SELECT id FROM conversations);
  `);
}

function deleting(database: Database, range: [number, number], isOnlyTheLast: boolean): void {
  const rowIds = `SELECT id * ${VARIANTS} + column1 FROM messages, (VALUES (0), (1), (2), (3)) WHERE ${IN_RANGE}`;
  database.run(`DELETE FROM postings WHERE rowid IN (${rowIds})`, range);
  if (!isOnlyTheLast) database.run('UPDATE generation SET value = value + 1');
}

function written(database: Database, base: number, change: Change<IndexState, IndexedMessage>): void {
  const { messages, state, checkpoint } = change;
  for (const { index, role, flagged, words, tags } of messages) {
    const rowId = (base + index) * VARIANTS + (role === 'user' ? FROM_USER : 0) + (flagged ? FLAGGED : 0);
    const text = `${words.join(' ')} ${tags.join(' ')}`;
    database.run('INSERT INTO postings (rowid, words) VALUES (CAST(? AS INTEGER), ?)', [rowId, text]);
  }
  const id = base / MESSAGES_PER_CONVERSATION;
  if (!state) database.run('UPDATE conversations SET state = NULL WHERE id = ?', [id]);
  if (state && checkpoint !== undefined) {
    database.run('REPLACE INTO checkpoints VALUES (CAST(? AS INTEGER), ?)', [id, seal([state.revision, checkpoint])]);
  } else {
    database.run('DELETE FROM checkpoints WHERE id = ?', [id]);
  }
}

function addWords(database: Database, changes: readonly Change<IndexState, IndexedMessage>[]): void {
  const distinct = new Set<string>();
  for (const { words } of changes.flatMap(({ messages }) => messages)) for (const word of words) distinct.add(word);
  database.run('INSERT OR IGNORE INTO words SELECT value FROM json_each(?) ORDER BY value', [
    JSON.stringify([...distinct]),
  ]);
}

function postingsOf(database: Database, words: readonly string[]): Map<string, Posting[]> {
  const phrases = JSON.stringify(words.map((word) => `"${word.replaceAll('"', '""')}"`));
  const rows = database.all(
    'SELECT group_concat(postings.rowid) AS list FROM json_each(?) AS word CROSS JOIN postings WHERE postings MATCH word.value',
    [phrases],
  );
  const byConversation = new Map<number, Posting[]>();
  let previous = -1;
  for (const rowId of Float64Array.from(listIn(rows), Number).sort()) {
    if (rowId === previous) continue;
    previous = rowId;
    const variant = rowId % VARIANTS;
    const messageId = (rowId - variant) / VARIANTS;
    const index = messageId % MESSAGES_PER_CONVERSATION;
    const conversation = (messageId - index) / MESSAGES_PER_CONVERSATION;
    const postings = byConversation.get(conversation) ?? [];
    postings.push({ index, role: variant & FROM_USER ? 'user' : 'assistant', flagged: (variant & FLAGGED) !== 0 });
    byConversation.set(conversation, postings);
  }
  const [row] = database.all(
    'SELECT CAST(json_group_array(json_array(id, key)) AS BLOB) AS keys FROM conversations WHERE id IN (SELECT value FROM json_each(?))',
    [JSON.stringify([...byConversation.keys()])],
  );
  const keys = JSON.parse(String(row?.keys)) as [number, string][];
  return new Map(keys.map(([id, key]) => [key, byConversation.get(id) ?? []]));
}

function listIn([row]: Row[]): string[] {
  return row?.list ? String(row.list).split(',') : [];
}
