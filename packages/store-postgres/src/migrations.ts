import { ConferError } from '@confer/protocol';
import { LOCKS } from './lock-ids.js';
import type { Query } from './query.js';
import { addMissingTrigramIndexes, canUseTrigrams, withoutTrigrams } from './trigrams.js';

// Records are JSON in `text`, since `jsonb` refuses NUL and lone surrogates. Text sorts by its bytes, as in SQLite.
const shelf = (name: string): string => `
  CREATE TABLE confer.${name}_conversations (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, key text NOT NULL UNIQUE,
    state text, note text);
  CREATE TABLE confer.${name}_messages (conversation bigint NOT NULL, position integer NOT NULL, body text NOT NULL,
    PRIMARY KEY (conversation, position));`;

// A short pending list keeps a search from scanning megabytes of recent writes.
const index = (name: string): string => `${shelf(name)}
  CREATE TABLE confer.${name}_postings (conversation bigint NOT NULL, position integer NOT NULL, role text NOT NULL,
    flagged boolean NOT NULL, words tsvector NOT NULL);
  CREATE INDEX ON confer.${name}_postings (conversation, position);
  CREATE INDEX ON confer.${name}_postings USING gin (words) WITH (gin_pending_list_limit = 256);
  CREATE TABLE confer.${name}_words (word text PRIMARY KEY);
  CREATE INDEX ON confer.${name}_words USING gin (word gin_trgm_ops) WITH (gin_pending_list_limit = 256);`;

/** Migration N takes the format from version N to N + 1, and is never edited once released. */
const MIGRATIONS = [
  `CREATE EXTENSION IF NOT EXISTS pg_trgm WITH SCHEMA confer;
   SELECT set_config('search_path', extnamespace::regnamespace::text, true) FROM pg_extension WHERE extname = 'pg_trgm';
   CREATE TABLE confer.catalog (key text PRIMARY KEY, entry text NOT NULL, checkpoint text);
   CREATE TABLE confer.counters (name text PRIMARY KEY, value bigint NOT NULL);
   INSERT INTO confer.counters VALUES ('generation', 1), ('journal', 0), ('pushed', 0);
   CREATE TABLE confer.marks (key text PRIMARY KEY, mark text NOT NULL);
   CREATE TABLE confer.tokens (hash text PRIMARY KEY, token text NOT NULL);
   CREATE TABLE confer.records (id bigint PRIMARY KEY, stream text NOT NULL, seq integer NOT NULL, type text NOT NULL,
     key text NOT NULL UNIQUE, record text NOT NULL, UNIQUE (stream, seq));
   CREATE INDEX ON confer.records (type, id);
   CREATE TABLE confer.sessions (key text COLLATE "C" PRIMARY KEY, owner text, origin text, kind text, id text COLLATE "C",
     native_id text COLLATE "C", name text, parent_id text, folder text COLLATE "C", repository text,
     updated_at text COLLATE "C", archived smallint, subagent smallint, removed smallint, version bigint NOT NULL,
     session text NOT NULL);
   CREATE INDEX ON confer.sessions (updated_at DESC, key);
   CREATE INDEX ON confer.sessions (id);
   CREATE INDEX ON confer.sessions (native_id);
   CREATE INDEX ON confer.sessions (origin);
   CREATE INDEX ON confer.sessions (parent_id);
   CREATE INDEX ON confer.sessions (repository);
   CREATE INDEX ON confer.sessions (folder);
   CREATE INDEX ON confer.sessions (version);
   CREATE TABLE confer.tallies (kind text, archived smallint, subagent smallint, removed smallint, amount bigint NOT NULL,
     PRIMARY KEY (kind, archived, subagent, removed));
   ${shelf('kept')} ${index('local')} ${index('pushed')}`,
  // An entry of a B-tree holds 2,700 bytes, and a directory can be longer. A radix tree takes any length.
  `DROP INDEX confer.sessions_folder_idx, confer.sessions_repository_idx;
   CREATE INDEX ON confer.sessions USING spgist (folder);
   CREATE INDEX ON confer.sessions USING spgist (repository);`,
];

/** Runs inside a transaction. Replicas that start together take turns, and all but the first find nothing to do. */
export async function migrate(query: Query): Promise<void> {
  await assertUtf8(query);
  await query('SELECT pg_advisory_xact_lock($1)', [LOCKS.migration]);
  const version = await formatVersion(query);
  if (version > MIGRATIONS.length) {
    const message = `the database has format ${version}, and this version of Confer knows formats up to ${MIGRATIONS.length}`;
    throw new ConferError('version_mismatch', message, { hint: 'upgrade Confer; the database was not changed' });
  }
  if (version < MIGRATIONS.length) {
    const hasTrigrams = await canUseTrigrams(query);
    for (const sql of MIGRATIONS.slice(version)) await query(hasTrigrams ? sql : withoutTrigrams(sql));
    await query('UPDATE confer.format SET version = $1', [MIGRATIONS.length]);
  }
  await addMissingTrigramIndexes(query);
}

/** Any other encoding would fail only later, at the first character that it lacks. */
async function assertUtf8(query: Query): Promise<void> {
  const [row] = await query<{ server_encoding: string }>('SHOW server_encoding');
  if (row?.server_encoding === 'UTF8') return;
  throw new ConferError('invalid_config', `the database's encoding is ${row?.server_encoding}, and Confer needs UTF8`, {
    hint: 'make one with `createdb --encoding=UTF8 --locale=C --template=template0 <name>`; pg_dump and pg_restore move data there',
  });
}

/** In a database that Confer has not used yet, it starts the count at 0. */
async function formatVersion(query: Query): Promise<number> {
  const [found] = await query<{ schema: string | null; table: string | null }>(
    "SELECT to_regnamespace('confer') AS schema, to_regclass('confer.format') AS table",
  );
  // Even with IF NOT EXISTS this takes a right that the owner of a ready-made schema need not have.
  if (!found?.schema) await query('CREATE SCHEMA confer');
  if (!found?.table) await query('CREATE TABLE confer.format AS SELECT 0 AS version');
  const [row] = await query<{ version: number }>('SELECT version FROM confer.format');
  return row?.version ?? 0;
}
