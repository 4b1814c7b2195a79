import type { Database } from '@confer/sqlite';
import type { Bookmark, Change, IndexedMessage, IndexState, Posting, SearchIndex, StoredMessage } from '../contract.js';
import type { DatabaseFile } from './file.js';
import { damaged, sealedList, unseal } from './sealed.js';
import { applyChanges, baseOf, IN_RANGE, MESSAGES_PER_CONVERSATION, sqliteShelf } from './shelf.js';
import { addWords, buildVocabulary, dropVocabulary, hasVocabulary, TAG_PREFIX, wordsContaining } from './vocabulary.js';

// A posting's row id is its message's, with the role and the flag in two more bits: a search reads no message rows.
const VARIANTS = 4;
const FROM_USER = 1;
const FLAGGED = 2;
/** Past so many look-ups of one word in one session, going through each word's whole list is quicker. */
const MAX_LOOK_UPS = 4000;

type IndexChange = Change<IndexState, Bookmark, IndexedMessage>;

const INDEX_HOOKS = { deleting, written, leftUnfinished, committing };

export function sqliteIndex(file: DatabaseFile): Required<SearchIndex> {
  return {
    ...sqliteShelf<IndexState, Bookmark, IndexedMessage>(file, INDEX_HOOKS),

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

    wordsContaining: (fragment, limit) => file.read([], (database) => wordsContaining(database, fragment, limit)),
    postings: (whole, part) => file.read(new Map(), (database) => postingsOf(database, whole, part)),
    areCommon: (words, limit) => file.read(false, (database) => hasMorePostings(database, words, limit)),
    postingsIn: (keys, whole, part) => file.read(new Map(), (database) => postingsIn(database, keys, whole, part)),
    tagged: (tag) => file.read(new Map(), (database) => postingsOf(database, [TAG_PREFIX + tag], [])),
    generation: () =>
      file.read(0, (database) =>
        Number(database.all('SELECT CAST(value AS INTEGER) AS value FROM generation')[0]?.value),
      ),
    isSettled: () => file.read(true, hasVocabulary),
    settle: () => file.write(buildVocabulary),
  };
}

/** `write`, as a part of a larger transaction. */
export function writeToIndex(database: Database, changes: readonly IndexChange[]): void {
  applyChanges(database, changes, INDEX_HOOKS);
}

/** Deleted postings and words linger until this merges them away. */
export function dropDeletedWords(database: Database): void {
  database.exec("INSERT INTO postings (postings) VALUES ('optimize')");
  dropVocabulary(database);
  buildVocabulary(database);
}

function deleting(database: Database, range: [number, number], isOnlyTheLast: boolean): void {
  const rowIds = `SELECT id * ${VARIANTS} + column1 FROM messages, (VALUES (0), (1), (2), (3)) WHERE ${IN_RANGE}`;
  database.run(`DELETE FROM postings WHERE rowid IN (${rowIds})`, range);
  if (!isOnlyTheLast) database.run('UPDATE generation SET value = value + 1');
}

function written(database: Database, base: number, { messages }: IndexChange): void {
  for (const { index, role, flagged, words, tags } of messages) {
    const rowId = (base + index) * VARIANTS + (role === 'user' ? FROM_USER : 0) + (flagged ? FLAGGED : 0);
    const text = tags.reduce((all, tag) => `${all} ${TAG_PREFIX}${tag}`, words);
    database.run('INSERT INTO postings (rowid, words) VALUES (CAST(? AS INTEGER), ?)', [rowId, text]);
  }
}

function leftUnfinished(database: Database, key: string): void {
  database.run('UPDATE conversations SET state = NULL, note = NULL WHERE key = ?', [key]);
}

function committing(database: Database, changes: readonly IndexChange[]): void {
  addWords(
    database,
    changes.flatMap(({ messages }) => messages.map(({ words }) => words)),
  );
}

function hasMorePostings(database: Database, words: readonly string[], limit: number): boolean {
  const sql = `SELECT 1 FROM json_each(?) AS word CROSS JOIN postings WHERE postings MATCH word.value
    LIMIT 1 OFFSET CAST(? AS INTEGER)`;
  return database.all(sql, [phrasesOf(words), limit]).length > 0;
}

function phrasesOf(words: readonly string[]): string {
  return JSON.stringify(words.map((word) => `"${word.replaceAll('"', '""')}"`));
}

function postingsIn(
  database: Database,
  keys: readonly string[],
  whole: readonly string[],
  part: readonly string[],
): Map<string, Posting[]> {
  if (keys.length * (whole.length + part.length) <= MAX_LOOK_UPS) return postingsOf(database, whole, part, keys);
  const wanted = new Set(keys);
  return new Map([...postingsOf(database, whole, part)].filter(([key]) => wanted.has(key)));
}

function postingsOf(
  database: Database,
  whole: readonly string[],
  part: readonly string[],
  keys?: readonly string[],
): Map<string, Posting[]> {
  const rows = MESSAGES_PER_CONVERSATION * VARIANTS;
  const source = keys
    ? `conversations AS own CROSS JOIN postings WHERE own.key IN (SELECT value FROM json_each(?))
       AND postings.rowid >= own.id * ${rows} AND postings.rowid < (own.id + 1) * ${rows} AND`
    : 'postings WHERE';
  // One more bit sorts a message's whole match ahead of its others.
  const [found] = database.all(
    `SELECT json_group_array(postings.rowid * 2 + (word.key >= ?)) AS list
     FROM json_each(?) AS word CROSS JOIN ${source} postings MATCH word.value`,
    [whole.length, phrasesOf([...whole, ...part]), ...(keys ? [JSON.stringify(keys)] : [])],
  );
  const byConversation = unpack(new Float64Array(JSON.parse(String(found?.list)) as number[]).sort());
  const [row] = database.all(
    `SELECT CAST(json_group_array(json_array(id, key)) AS BLOB) AS keys
     FROM conversations WHERE id IN (SELECT value FROM json_each(?))`,
    [JSON.stringify([...byConversation.keys()])],
  );
  const byKey = new Map<string, Posting[]>();
  for (const [id, key] of JSON.parse(String(row?.keys)) as [number, string][])
    byKey.set(key, byConversation.get(id) ?? []);
  return byKey;
}

/** By conversation id. `sorted` holds row ids, each with one more bit that is set for a part of a word. */
function unpack(sorted: Float64Array): Map<number, Posting[]> {
  const perConversation = MESSAGES_PER_CONVERSATION * VARIANTS * 2;
  const byConversation = new Map<number, Posting[]>();
  let postings: Posting[] = [];
  let [lastConversation, lastIndex] = [-1, -1];
  for (let at = 0; at < sorted.length; at++) {
    const packed = sorted[at] as number;
    const conversation = Math.floor(packed / perConversation);
    // Small enough for bit operations, which are many times faster than the remainder of a large number.
    const rest = packed - conversation * perConversation;
    const variant = (rest >> 1) % VARIANTS;
    const index = ((rest >> 1) - variant) / VARIANTS;
    if (conversation !== lastConversation) {
      postings = [];
      byConversation.set(conversation, postings);
    } else if (index === lastIndex) continue;
    lastConversation = conversation;
    lastIndex = index;
    const role = variant & FROM_USER ? 'user' : 'assistant';
    postings.push({ index, role, flagged: (variant & FLAGGED) !== 0, whole: (rest & 1) === 0 });
  }
  return byConversation;
}
