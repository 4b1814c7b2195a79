// Confer splits text into words itself, so PostgreSQL only inverts them: a GIN index finds messages by word, and a
// trigram index finds words by their parts. `OFFSET 0` keeps the planner from merging a subquery into its query, so
// that each word gets a lookup of its own.
import { groupBy } from '@confer/host';
import type { Change, IndexedMessage, Posting, PushedSessions, Searchable } from '@confer/store';
import type { Database } from './database.js';
import { columnsIn, parsed, type Query } from './query.js';
import { IN_RANGES, shelfReader, writeShelf } from './shelf.js';

type IndexName = 'local' | 'pushed';

/** No word has this character. */
const TAG_PREFIX = '#';
/** A tsvector holds 1 MB, so a message with more distinct words takes several rows. */
const WORDS_PER_ROW = 3000;

/** Its writers must take turns. With `dropsWords`, words that no message has any more are dropped too. */
export async function writeIndex(
  query: Query,
  name: IndexName,
  changes: readonly Change<{ total: number }, unknown, IndexedMessage>[],
  dropsWords = false,
): Promise<{ dropped: number }> {
  const { ids, replaced, dropped } = await writeShelf(query, name, changes);
  const gone = await query<{ word: string }>(
    `WITH gone AS (DELETE FROM confer.${name}_postings AS own ${IN_RANGES} RETURNING words)
     SELECT DISTINCT unnest(tsvector_to_array(words)) AS word FROM gone WHERE ${dropsWords}`,
    replaced,
  );
  const all = new Set<string>();
  const rows = changes.flatMap(({ messages }, at) =>
    messages.flatMap(({ index, role, flagged = false, words, tags }) => {
      const own = [...new Set(words.split(' '))].filter(Boolean);
      for (const word of own) all.add(word);
      const terms = [...own, ...tags.map((tag) => TAG_PREFIX + tag)];
      return Array.from({ length: Math.ceil(terms.length / WORDS_PER_ROW) }, (_, part) => [
        ids[at],
        index,
        role,
        flagged,
        terms.slice(part * WORDS_PER_ROW, (part + 1) * WORDS_PER_ROW).join(' '),
      ]);
    }),
  );
  await query(
    `INSERT INTO confer.${name}_postings SELECT id, position, role, flagged, array_to_tsvector(string_to_array(words, ' '))
     FROM unnest($1::bigint[], $2::integer[], $3::text[], $4::boolean[], $5::text[]) AS added (id, position, role, flagged, words)`,
    columnsIn(rows, 5),
  );
  await query(`INSERT INTO confer.${name}_words SELECT unnest($1::text[]) ON CONFLICT DO NOTHING`, [[...all]]);
  const goneWords = gone.map(({ word }) => word);
  if (goneWords.length > 0) await dropUnusedWords(query, name, goneWords);
  return { dropped };
}

/** Of these words, or of all. */
export async function dropUnusedWords(query: Query, name: IndexName, words?: string[]): Promise<void> {
  await query(USE_INDEXES);
  await query(
    `DELETE FROM confer.${name}_words WHERE ($1::text[] IS NULL OR word = ANY ($1))
       AND NOT EXISTS (SELECT FROM confer.${name}_postings WHERE words @@ quote_literal(word)::tsquery OFFSET 0)`,
    [words ?? null],
  );
}

// The planner cannot know how rare a word is when it comes from a list, and would scan the whole table for each.
const USE_INDEXES = 'SET LOCAL enable_seqscan = off; SET LOCAL jit = off';

/** A word as a tsquery, in which a quote or a backslash is doubled. */
const termOf = (word: string): string => `'${word.replace(/['\\]/g, '$&$&')}'`;

export function postgresSearch(
  database: Database,
  name: IndexName,
): Searchable & Pick<PushedSessions, 'areCommon' | 'postingsIn'> {
  const indexed: Query = (sql, values) => database.transaction((query) => query(sql, values), USE_INDEXES);

  async function postings(
    whole: readonly string[],
    part: readonly string[],
    keys?: readonly string[],
  ): Promise<Map<string, Posting[]>> {
    const terms = [...whole, ...part].map(termOf);
    if (terms.length === 0) return new Map();
    const rows = await indexed<Posting & { key: string }>(
      `SELECT (SELECT key FROM confer.${name}_conversations WHERE id = conversation), position AS index, role, flagged,
         bool_or(n <= $2) AS whole
       FROM unnest($1::tsquery[]) WITH ORDINALITY AS asked (term, n),
         LATERAL (SELECT conversation, position, role, flagged FROM confer.${name}_postings WHERE words @@ term OFFSET 0) AS hit
       ${keys ? `WHERE conversation IN (SELECT id FROM confer.${name}_conversations WHERE key = ANY ($3))` : ''}
       GROUP BY conversation, position, role, flagged ORDER BY conversation, position`,
      [terms, whole.length, ...(keys ? [keys] : [])],
    );
    const groups = [...groupBy(rows, ({ key }) => key)];
    return new Map(groups.map(([key, group]) => [key, group.map(({ key: _, ...posting }) => posting)]));
  }

  return {
    messages: shelfReader(database, name).messages,
    messagesAt: async (key, indexes) =>
      parsed(
        await database.query(
          `SELECT body AS json FROM confer.${name}_messages
           WHERE conversation = (SELECT id FROM confer.${name}_conversations WHERE key = $1) AND position = ANY ($2) ORDER BY position`,
          [key, indexes],
        ),
      ),
    async wordsContaining(fragment, limit) {
      // A fragment without a trigram is found sooner by a scan.
      const query = fragment.length < 3 ? database.query : indexed;
      const sql = `SELECT word FROM confer.${name}_words WHERE word LIKE $1 LIMIT $2`;
      const pattern = `%${fragment.replace(/[%_\\]/g, '\\$&')}%`;
      const rows = await query<{ word: string }>(sql, [pattern, limit]);
      return rows.map(({ word }) => word);
    },
    postings,
    postingsIn: (keys, whole, part) => postings(whole, part, keys),
    async areCommon(words, limit) {
      const sql = `SELECT FROM unnest($1::tsquery[]) AS term,
        LATERAL (SELECT FROM confer.${name}_postings WHERE words @@ term OFFSET 0) AS hit LIMIT 1 OFFSET $2`;
      return (await indexed(sql, [words.map(termOf), limit])).length > 0;
    },
    tagged: (tag) => postings([TAG_PREFIX + tag], []),
  };
}
