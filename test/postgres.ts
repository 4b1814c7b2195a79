import { randomUUID } from 'node:crypto';
import { afterAll } from 'vitest';
import { newCluster, postgresPrograms, sql } from './postgres-cluster.mjs';

export { sql };

/** A server of its own for one test file, started by the first test that needs it. */
export function startPostgres() {
  let cluster = null;
  afterAll(async () => (await cluster)?.remove());
  return {
    async newDatabase({ skip }) {
      if (!postgresPrograms && process.env.NO_SKIPS) throw new Error('PostgreSQL is not installed');
      skip(!postgresPrograms, "needs PostgreSQL's initdb and pg_ctl, on PATH or where Debian puts them");
      cluster ??= newCluster();
      return (await cluster).newDatabase(`t${randomUUID().slice(0, 8)}`);
    },
    crash: async () => (await cluster).crash(),
  };
}
