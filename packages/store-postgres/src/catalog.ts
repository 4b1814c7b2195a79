import type { CatalogEntry, Store } from '@confer/store';
import type { Database } from './database.js';
import { keyed } from './query.js';

export function postgresCatalog({ query, write }: Database): Store['catalog'] {
  return {
    entries: async () => keyed<CatalogEntry>(await query('SELECT key, entry AS json FROM confer.catalog')),
    checkpoints: async (keys) =>
      keyed(
        await query(
          'SELECT key, checkpoint AS json FROM confer.catalog WHERE key = ANY ($1) AND checkpoint IS NOT NULL',
          [keys],
        ),
      ),
    async put(entries) {
      const rows = [...new Map(entries.map((entry) => [entry.key, entry])).values()];
      await write(
        `INSERT INTO confer.catalog SELECT * FROM unnest($1::text[], $2::text[], $3::text[]) ORDER BY 1
         ON CONFLICT (key) DO UPDATE SET entry = excluded.entry, checkpoint = excluded.checkpoint`,
        [
          rows.map(({ key }) => key),
          rows.map(({ checkpoint: _, ...entry }) => JSON.stringify(entry)),
          rows.map(({ checkpoint }) => JSON.stringify(checkpoint) ?? null),
        ],
      );
    },
    remove: async (keys) => void (await write('DELETE FROM confer.catalog WHERE key = ANY ($1)', [keys])),
  };
}
