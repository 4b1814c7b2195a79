import { ConferError } from '@confer/protocol';
import { LOCKS } from './lock-ids.js';
import type { Query } from './query.js';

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
];

/** Runs inside a transaction. Replicas that start together take turns, and all but the first find nothing to do. */
export async function migrate(query: Query): Promise<void> {
  await query('SELECT pg_advisory_xact_lock($1)', [LOCKS.migration]);
  const [known] = await query<{ name: string | null }>("SELECT to_regclass('confer.format') AS name");
  if (!known?.name) {
    await query('CREATE SCHEMA IF NOT EXISTS confer; CREATE TABLE confer.format AS SELECT 0 AS version');
  }
  const [{ version = 0 } = {}] = await query<{ version: number }>('SELECT version FROM confer.format');
  if (version > MIGRATIONS.length) {
    const message = `the database has format ${version}, and this version of Confer knows formats up to ${MIGRATIONS.length}`;
    throw new ConferError('version_mismatch', message, { hint: 'upgrade Confer; the database was not changed' });
  }
  if (version === MIGRATIONS.length) return;
  for (const migration of MIGRATIONS.slice(version)) await query(migration);
  await query('UPDATE confer.format SET version = $1', [MIGRATIONS.length]);
}
