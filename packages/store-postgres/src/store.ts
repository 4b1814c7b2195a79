import type { Change, IndexedMessage, Store, Token } from '@confer/store';
import { postgresCatalog } from './catalog.js';
import { advance, counter } from './counters.js';
import { Database } from './database.js';
import { postgresJournal } from './journal.js';
import { LOCKS } from './lock-ids.js';
import { exclusiveIn } from './locks.js';
import { allMarks, updateMarks } from './marks.js';
import { postgresPushed } from './pushed.js';
import { parsed, type Query } from './query.js';
import { dropUnusedWords, postgresSearch, writeIndex } from './search.js';
import { distinctRuns, dropConversations, emptying, shelfReader, writeShelf } from './shelf.js';

const DERIVED = ['catalog', 'local_conversations', 'local_messages', 'local_postings', 'local_words'].map(
  (name) => `confer.${name}`,
);

/**
 * The store in a PostgreSQL database, in the schema `confer`. Nothing is connected or created until it is needed.
 * As in psql, what the URL leaves out comes from the process's `PG*` variables and from `~/.postgresql`.
 */
export function openPostgresStore(url: string): Store {
  const database = new Database(url);
  const { query, write } = database;
  const journal = postgresJournal(database);
  const inTurn = (lock: number, body: (inside: Query) => Promise<unknown>): Promise<void> =>
    database.transaction(async (inside) => {
      await inside('SELECT pg_advisory_xact_lock($1)', [lock]);
      await body(inside);
    });

  async function index(
    inside: Query,
    changes: readonly Change<{ total: number }, unknown, IndexedMessage>[],
  ): Promise<void> {
    for (const run of distinctRuns(changes)) {
      if ((await writeIndex(inside, 'local', run)).dropped > 0) await advance(inside, 'generation', 1);
    }
  }

  return {
    catalog: postgresCatalog(database),
    index: {
      ...shelfReader(database, 'local'),
      ...postgresSearch(database, 'local'),
      write: (changes) => inTurn(LOCKS.index, (inside) => index(inside, changes)),
      remove: (keys) =>
        inTurn(LOCKS.index, (inside) =>
          index(inside, emptying(keys)).then(() => dropConversations(inside, 'local', keys)),
        ),
      generation: () => counter(query, 'generation'),
      // Its indexes are kept up with every write.
      isSettled: async () => true,
      settle: async () => void (await query('ANALYZE confer.local_postings, confer.local_words')),
    },
    kept: {
      ...shelfReader(database, 'kept'),
      write: (changes) =>
        inTurn(LOCKS.kept, async (inside) => {
          for (const run of distinctRuns(changes)) await writeShelf(inside, 'kept', run);
        }),
      remove: (keys) =>
        inTurn(LOCKS.kept, (inside) =>
          writeShelf(inside, 'kept', emptying(keys)).then(() => dropConversations(inside, 'kept', keys)),
        ),
    },
    marks: {
      all: () => allMarks(query),
      update: (changes) => inTurn(LOCKS.marks, (inside) => updateMarks(inside, changes)),
    },
    journal,
    pushed: postgresPushed(database),
    tokens: {
      put: async (token) =>
        void (await write('INSERT INTO confer.tokens VALUES ($1, $2) ON CONFLICT (hash) DO UPDATE SET token = $2', [
          token.hash,
          JSON.stringify(token),
        ])),
      withHash: async (hash) =>
        parsed<Token>(await query('SELECT token AS json FROM confer.tokens WHERE hash = $1', [hash]))[0],
      all: async () => parsed(await query('SELECT token AS json FROM confer.tokens')),
    },
    exclusively: exclusiveIn(database),
    discardDerived: () =>
      inTurn(LOCKS.index, (inside) => inside(`TRUNCATE ${DERIVED}`).then(() => advance(inside, 'generation', 1))),
    async scrub() {
      await inTurn(LOCKS.index, (inside) => dropUnusedWords(inside, 'local'));
      await query(`VACUUM FULL ${DERIVED}, confer.kept_conversations, confer.kept_messages, confer.marks`);
    },
    async usage() {
      const [row] = await query<{ derived: string; durable: string }>(
        `SELECT sum(bytes) FILTER (WHERE derived) AS derived, sum(bytes) FILTER (WHERE NOT derived) AS durable
         FROM (SELECT pg_total_relation_size(oid) AS bytes, oid = ANY ($1::regclass[]) AS derived
               FROM pg_class WHERE relnamespace = 'confer'::regnamespace AND relkind = 'r') AS tables`,
        [DERIVED],
      );
      return { derivedBytes: Number(row?.derived), durableBytes: Number(row?.durable) };
    },
    async close() {
      await journal.close();
      await database.close();
    },
  };
}
