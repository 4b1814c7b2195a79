import type { Json } from '@confer/protocol';
import type { CatalogEntry } from '../contract.js';
import type { Store } from '../store.js';
import type { DerivedFile } from './derived.js';
import { seal, sealedList, unseal } from './sealed.js';

const AMONG_KEYS = 'key IN (SELECT value FROM json_each(?))';

export function sqliteCatalog(file: DerivedFile): Store['catalog'] {
  return {
    entries: (keys) =>
      file.read(new Map(), (database) => {
        const all = `SELECT ${sealedList('entry')} FROM catalog`;
        const rows = keys ? database.all(`${all} WHERE ${AMONG_KEYS}`, [JSON.stringify(keys)]) : database.all(all);
        const entries = unseal<CatalogEntry>(rows);
        return new Map(entries.map((entry) => [entry.key, entry]));
      }),

    checkpoints: (keys) =>
      file.read(new Map(), (database) => {
        const sql = `SELECT ${sealedList('checkpoint')} FROM catalog WHERE ${AMONG_KEYS}`;
        return new Map(unseal<[string, Json]>(database.all(sql, [JSON.stringify(keys)])));
      }),

    async put(entries) {
      if (entries.length === 0) return;
      await file.write((database) => {
        for (const { checkpoint, ...entry } of entries) {
          const sealed = checkpoint === undefined ? null : seal([entry.key, checkpoint]);
          database.run('REPLACE INTO catalog VALUES (?, ?, ?)', [entry.key, seal(entry), sealed]);
        }
      });
    },

    async remove(keys) {
      if (keys.length === 0) return;
      await file.write((database) => database.run(`DELETE FROM catalog WHERE ${AMONG_KEYS}`, [JSON.stringify(keys)]));
    },
  };
}
