// The extension pg_trgm only speeds up the search for a part of a word. A user who was given just a schema may not
// install it, so Confer does without, and adds the indexes at the first start after an administrator has.
import type { Query } from './query.js';

const INDEXED_TABLES = ['local_words', 'pushed_words'];

/** Whether this user can use the extension, or install it. */
export async function canUseTrigrams(query: Query): Promise<boolean> {
  if (await schemaOfExtension(query)) return true;
  await query('SAVEPOINT trial');
  const canInstall = await query('CREATE EXTENSION pg_trgm WITH SCHEMA confer').then(
    () => true,
    () => false,
  );
  await query('ROLLBACK TO SAVEPOINT trial');
  return canInstall;
}

export function withoutTrigrams(migration: string): string {
  const statements = migration.split(';');
  return statements.filter((statement) => !statement.includes('trgm')).join(';');
}

export async function addMissingTrigramIndexes(query: Query): Promise<void> {
  const schema = await schemaOfExtension(query);
  if (!schema) return;
  for (const table of INDEXED_TABLES) {
    const [index] = await query<{ isMissing: boolean }>('SELECT to_regclass($1) IS NULL AS "isMissing"', [
      `confer.${table}_word_idx`,
    ]);
    if (!index?.isMissing) continue;
    await query(
      `CREATE INDEX ON confer.${table} USING gin (word ${schema}.gin_trgm_ops) WITH (gin_pending_list_limit = 256)`,
    );
  }
}

/** Its name is quoted where SQL needs that. */
async function schemaOfExtension(query: Query): Promise<string | undefined> {
  const [row] = await query<{ name: string }>(
    `SELECT extnamespace::regnamespace::text AS name FROM pg_extension
     WHERE extname = 'pg_trgm' AND has_schema_privilege(extnamespace, 'USAGE')`,
  );
  return row?.name;
}
