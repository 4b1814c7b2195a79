import type { Store } from '@confer/store';
import type { Database } from './database.js';
import { LOCKS } from './lock-ids.js';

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
