// A throwaway PostgreSQL server on loopback, for tests and benchmarks.
import { once } from 'node:events';
import { chmodSync, chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import pg from 'pg';

const DEBIAN = '/usr/lib/postgresql';
const folders = [
  ...(existsSync(DEBIAN) ? readdirSync(DEBIAN) : []).map((version) => join(DEBIAN, version, 'bin')),
  ...process.env.PATH.split(delimiter),
];

export const postgresPrograms = folders.find((folder) =>
  ['initdb', 'pg_ctl'].every((name) => existsSync(join(folder, name))),
);

export async function sql(url, text) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** `files` go into its data folder: a `pg_hba.conf`, a `postgresql.auto.conf`, certificates. */
export async function newCluster(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'confer-postgres-'));
  chmodSync(folder, 0o777);
  const [data, port] = [join(folder, 'data'), await freePort()];
  // PostgreSQL refuses to run as root.
  const asNobody = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : {};
  const run = (name, ...args) =>
    execa(join(postgresPrograms, name), args, {
      cwd: folder,
      extendEnv: false,
      env: { LC_ALL: 'C.UTF-8', PATH: '/usr/bin:/bin' },
      ...asNobody,
    });
  const start = () =>
    run('pg_ctl', 'start', '-w', '-D', data, '-l', join(folder, 'log'), '-o', `-p ${port} -k ${folder} -h 127.0.0.1`);
  const stop = () => run('pg_ctl', 'stop', '-D', data, '-m', 'immediate');
  await run('initdb', '-D', data, '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--no-sync');
  for (const [name, text] of Object.entries(files)) {
    writeFileSync(join(data, name), text, { mode: 0o600 });
    if (asNobody.uid) chownSync(join(data, name), asNobody.uid, asNobody.gid);
  }
  await start();
  const admin = `postgres://postgres@127.0.0.1:${port}/postgres`;
  await sql(admin, 'CREATE ROLE confer LOGIN');
  return {
    port,
    socketFolder: folder,
    /** Its owner is no superuser. */
    async newDatabase(name, options = '') {
      await sql(admin, `CREATE DATABASE ${name} OWNER confer ${options}`);
      return `postgres://confer@127.0.0.1:${port}/${name}`;
    },
    async crash() {
      await stop();
      await start();
    },
    async remove() {
      await stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
