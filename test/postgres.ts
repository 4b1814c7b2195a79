import { randomUUID } from 'node:crypto';
import { afterAll } from 'vitest';
import { newCluster, postgresPrograms, sql } from './postgres-cluster.mjs';

export { sql };

/** A server of its own for one test file, started by the first test that needs it. `filesOf` configures it. */
export function startPostgres(filesOf = async () => ({})) {
  let cluster = null;
  afterAll(async () => (await cluster)?.remove());
  return {
    async newDatabase({ skip }, options = '') {
      if (!postgresPrograms && process.env.NO_SKIPS) throw new Error('PostgreSQL is not installed');
      skip(!postgresPrograms, "needs PostgreSQL's initdb and pg_ctl, on PATH or where Debian puts them");
      cluster ??= filesOf().then(newCluster);
      return (await cluster).newDatabase(`t${randomUUID().slice(0, 8)}`, options);
    },
    socketFolder: async () => (await cluster).socketFolder,
    crash: async () => (await cluster).crash(),
  };
}
