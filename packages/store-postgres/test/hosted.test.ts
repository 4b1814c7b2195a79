// PostgreSQL as administrators and hosting services set it up.
import { createHash } from 'node:crypto';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { openPostgresStore } from '@confer/store-postgres';
import { execa } from 'execa';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { newCli } from '../../../apps/cli/test/cli.js';
import { startServer } from '../../../apps/cli/test/server.js';
import { newCertificate, programFor, startListening } from '../../../test/infrastructure.js';
import { sql, startPostgres } from '../../../test/postgres.js';
import { freePort } from '../../../test/postgres-cluster.mjs';
import { scratchFolder, writeFiles } from '../../../test/scratch.js';

const ACCESS_RULES = `local all all trust
hostnossl all tls_only all reject
hostssl all plain_only all reject
host all with_password all scram-sha-256
host all all all trust
`;
let own = { certificate: '', key: '' };
const plain = startPostgres();
const secured = startPostgres(async () => {
  own = await newCertificate();
  return {
    'server.crt': own.certificate,
    'server.key': own.key,
    'postgresql.auto.conf': 'ssl = on\n',
    'pg_hba.conf': ACCESS_RULES,
  };
});
afterEach(() => vi.unstubAllEnvs());

const as = (user, url) => url.replace('confer@', `${user}@`);
const nameOf = (url) => new URL(url).pathname.slice(1);

function open(url) {
  const store = openPostgresStore(url);
  onTestFinished(() => store.close());
  return store;
}

/** Pushes a session through a server on this database, and finds it again by a part of a word. */
async function expectToServe(url, cwd = '/work/shop') {
  const server = await startServer(newCli(), { env: { CONFER_DATABASE_URL: url } });
  const change = {
    ...{
      kind: 'claude',
      id: 'some-session',
      name: '',
      isTitled: false,
      archived: false,
      cwd,
      repository: cwd.slice(-2000),
    },
    ...{ base: null, from: 0, revision: 'r', digest: 'd', priorDigest: '' },
    messages: [{ role: 'user', text: 'the tokenbucket 購物', timestamp: null, tools: [], paths: [] }],
  };
  const pushed = await server.call('receivePush', { origin: '0'.repeat(16), machine: 'm', changes: [change] });
  expect(pushed).toEqual({ stored: [true] });
  expect((await server.call('searchSessions', { query: 'enbuck', project: cwd })).hits).toMatchObject([{ cwd }]);
  return server;
}

test('a URL connects, with or without TLS, just where psql does', async (context) => {
  const psql = programFor(context, 'psql');
  programFor(context, 'openssl');
  const [url, plainUrl] = [await secured.newDatabase(context), await plain.newDatabase(context)];
  await sql(
    as('postgres', url),
    `CREATE ROLE tls_only LOGIN SUPERUSER; CREATE ROLE plain_only LOGIN SUPERUSER;
     CREATE ROLE with_password LOGIN SUPERUSER PASSWORD 'a+b/c@%'`,
  );
  const folder = writeFiles(scratchFolder(), {
    'own.crt': own.certificate,
    'other.crt': (await newCertificate()).certificate,
    'careful/.postgresql/root.crt': (await newCertificate()).certificate,
  });
  const named = url.replace('127.0.0.1', 'localhost');
  const { port } = new URL(url);
  const cases = [
    ['tls', url],
    ['plain', plainUrl],
    ['tls', `${url}?sslmode=require`],
    ['refused', `${plainUrl}?sslmode=require`],
    ['refused', plainUrl, { PGSSLMODE: 'require' }],
    ['plain', `${url}?sslmode=disable`, { PGSSLMODE: 'require' }],
    ['plain', `${url}?sslmode=allow`],
    ['tls', `${as('tls_only', url)}?sslmode=allow`],
    ['plain', `${as('plain_only', url)}?sslmode=prefer`],
    ['tls', `${url}?ssl=true`],
    ['tls', `${url}?sslmode=require&sslrootcert=${folder}/own.crt`],
    ['refused', `${url}?sslmode=require&sslrootcert=${folder}/other.crt`],
    ['refused', `${url}?sslmode=require`, { HOME: join(folder, 'careful') }],
    ['tls', `${url}?sslmode=verify-ca&sslrootcert=${folder}/own.crt`],
    ['refused', `${url}?sslmode=verify-ca`],
    ['refused', `${url}?sslmode=verify-full&sslrootcert=${folder}/own.crt`],
    ['tls', `${named}?sslmode=verify-full`, { PGSSLROOTCERT: `${folder}/own.crt` }],
    ['refused', `${named}?sslmode=verify-full`],
    ['refused', `${url}?sslmode=requird`],
    ['tls', `${as('with_password:a+b%2Fc%40%25', url)}?sslmode=require&channel_binding=require`],
    ['tls', `${as('with_password', url)}?password=a+b%2Fc%40%25`],
    ['refused', as('with_password:wrong', url)],
    ['tls', url.replace('@', `@127.0.0.1:${await freePort()},`)],
    ['plain', `postgresql://confer@/${nameOf(url)}?host=${await secured.socketFolder()}&port=${port}&sslmode=require`],
  ];

  const usesTls = (name) =>
    `SELECT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid) WHERE application_name = '${name}'`;
  for (const [at, [expected, given, variables]] of cases.entries()) {
    const env = { HOME: folder, PGAPPNAME: `case${at}`, ...variables };
    const query = usesTls(env.PGAPPNAME);
    const { stdout } = await execa(psql, ['-XAtwc', query, given], { extendEnv: false, env, reject: false });
    expect({ t: 'tls', f: 'plain' }[stdout] ?? 'refused', `psql: ${given}`).toBe(expected);

    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
    const failure = await (async () => void (await open(given).tokens.all()))().catch((error) => error);
    vi.unstubAllEnvs();
    const [row] = await sql(as('postgres', given.includes(port) ? url : plainUrl), query);
    const outcome = row?.ssl ? 'tls' : 'plain';
    expect(failure ? 'refused' : outcome, `${given}: ${failure?.message}`).toBe(expected);
  }
});

test('a certificate that is not trusted is named, with the way out', async (context) => {
  programFor(context, 'openssl');
  const url = await secured.newDatabase(context);
  await expect(open(`${url}?sslmode=verify-full`).tokens.all()).rejects.toMatchObject({
    message: expect.stringContaining('self-signed certificate'),
    hint: expect.stringContaining('sslrootcert=<file>'),
  });
});

test('of several hosts, one that cannot be written to is passed over', async (context) => {
  programFor(context, 'openssl');
  const [standby, primary] = [await plain.newDatabase(context), await secured.newDatabase(context)];
  const name = nameOf(primary);
  await sql(as('postgres', standby), `CREATE DATABASE ${name}`);
  await sql(as('postgres', standby), `ALTER DATABASE ${name} SET default_transaction_read_only = on`);
  expect(await open(primary.replace('@', `@${new URL(standby).host},`)).tokens.all()).toEqual([]);
});

test('a user who was given only a schema can serve, and gets the faster search once pg_trgm is there', async (context) => {
  const url = await plain.newDatabase(context);
  const admin = as('postgres', url);
  await sql(admin, `ALTER DATABASE ${nameOf(url)} OWNER TO postgres; CREATE SCHEMA confer AUTHORIZATION confer`);
  const trigramIndexes = () => sql(admin, "SELECT FROM pg_indexes WHERE indexdef LIKE '%gin_trgm_ops%'");
  await expectToServe(url);
  expect(await trigramIndexes()).toHaveLength(0);

  await sql(admin, 'CREATE EXTENSION pg_trgm');
  for (const store of [open(url), open(url)]) expect(await store.pushed.wordsContaining('enbuck', 5)).toHaveLength(1);
  expect(await trigramIndexes()).toHaveLength(2);
});

test("a user may work in an administrator's schema, with pg_trgm in another", async (context) => {
  const url = await plain.newDatabase(context);
  await sql(
    as('postgres', url),
    `ALTER DATABASE ${nameOf(url)} OWNER TO postgres; CREATE SCHEMA confer; GRANT USAGE, CREATE ON SCHEMA confer TO confer;
     CREATE SCHEMA "Add ons"; GRANT USAGE ON SCHEMA "Add ons" TO confer; CREATE EXTENSION pg_trgm WITH SCHEMA "Add ons"`,
  );
  await expectToServe(url);
});

test.for(['repeatable read', 'serializable'])(
  'writers at once all succeed where the default is %s',
  async (level, context) => {
    const url = await plain.newDatabase(context);
    await sql(url, `ALTER DATABASE ${nameOf(url)} SET default_transaction_isolation = '${level}'`);
    const stores = Array.from({ length: 6 }, () => open(url));
    const append = ({ journal }, at) =>
      journal.append(`stream${at}`, 0, [{ type: 't', key: `k${at}`, data: {} }], new Date());
    expect(await Promise.all(stores.map(append))).toEqual(Array(6).fill('appended'));
    const token = { id: 'i', hash: 'h', user: 'u', access: 'read', createdAt: '' };
    await Promise.all(stores.flatMap(({ tokens }) => [1, 2, 3].map(() => tokens.put(token))));
    expect(await stores[0].tokens.all()).toEqual([token]);
  },
);

test('serves behind PgBouncer in session mode, and a wait there is woken', async (context) => {
  const pgbouncer = programFor(context, 'pgbouncer');
  const url = new URL(await plain.newDatabase(context));
  const [folder, port] = [scratchFolder(), await freePort()];
  writeFiles(folder, {
    users: '"confer" ""\n',
    'pgbouncer.ini': `[databases]\n* = host=127.0.0.1 port=${url.port}\n[pgbouncer]\nlisten_addr = 127.0.0.1
listen_port = ${port}\nunix_socket_dir =\npool_mode = session\nauth_type = trust\nauth_file = ${folder}/users\n`,
  });
  chmodSync(folder, 0o755);
  const asNobody = process.getuid() === 0 ? ['--user', 'nobody'] : [];
  await startListening(port, pgbouncer, [...asNobody, join(folder, 'pgbouncer.ini')]);
  url.port = String(port);
  await expectToServe(url.href);

  const [reader, writer] = [open(url.href), open(url.href)];
  const woken = reader.journal.wait('stream', 0, 20_000);
  await writer.exclusively(() => writer.journal.append('stream', 0, [{ type: 't', key: 'k', data: {} }], new Date()));
  expect(await woken).toBe(true);
});

test('takes a directory of 4,000 characters, and a remote of 2,000', async (context) => {
  // PostgreSQL compresses an index entry, so the names must not repeat.
  const names = Array.from(
    { length: 125 },
    (_, at) => `/購${createHash('md5').update(`${at}`).digest('hex').slice(2)}`,
  );
  const cwd = names.join('');
  expect(cwd).toHaveLength(4000);
  const server = await expectToServe(await plain.newDatabase(context), cwd);
  expect((await server.call('listSessions', { project: names[0] })).total).toBe(1);
  expect((await server.call('listSessions', { project: `${cwd}x` })).total).toBe(0);
});

test.for(['LATIN1', 'SQL_ASCII'])('a database in %s is refused at the start, untouched', async (encoding, context) => {
  const url = await plain.newDatabase(context, `ENCODING '${encoding}' LOCALE 'C' TEMPLATE template0`);
  const { exitCode, stderr } = await newCli().start(['confer', 'serve', '--port', '0'], {
    env: { CONFER_DATABASE_URL: url },
  });
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining(`encoding is ${encoding}, and Confer needs UTF8`)]);
  expect(await sql(url, "SELECT FROM pg_namespace WHERE nspname = 'confer'")).toEqual([]);
});
