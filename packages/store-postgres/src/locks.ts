import type { Store } from '@confer/store';
import type { Database } from './database.js';

/** Advisory locks are numbers that all users of a database share, so these start with "conf" in ASCII. */
const BASE = 0x636f6e66 * 256;

export const LOCKS = { migration: BASE, sync: BASE + 1, index: BASE + 2, kept: BASE + 3, marks: BASE + 4 };

/** The lock belongs to a connection, so it goes with a holder that dies. */
export function exclusiveIn(database: Database): Store['exclusively'] {
  return async (body) => {
    const client = await database.connect();
    try {
      const { rows } = await client.query('SELECT pg_try_advisory_lock($1) AS taken', [LOCKS.sync]);
      const waited = !rows[0]?.taken;
      if (waited) await client.query('SELECT pg_advisory_lock($1)', [LOCKS.sync]);
      return await body(waited);
    } finally {
      await client.query('SELECT pg_advisory_unlock_all()').catch(() => undefined);
      await client.end();
    }
  };
}
