import { codeOf, messageOf } from '@confer/host';
import { ConferError } from '@confer/protocol';
import pg from 'pg';

/** A pooler such as PgBouncer refuses settings that come with the connection, so these are all the driver's own. */
const SETTINGS = { fallback_application_name: 'confer', keepAlive: true };

export interface Connection {
  client: pg.Client;
  /** The settings that worked, for further connections. */
  config: pg.ClientConfig;
}

/** Connects in the first of these ways that works. Of several hosts, it takes one that can be written to. */
export async function connectFirst(ways: readonly pg.ClientConfig[]): Promise<Connection> {
  const hasSeveralHosts = new Set(ways.map(({ host, port }) => `${host}:${port}`)).size > 1;
  const failures: unknown[] = [];
  for (const way of ways) {
    const config = { ...way, ...SETTINGS };
    const client = new pg.Client(config).on('error', () => undefined);
    try {
      await client.connect();
      if (hasSeveralHosts) await assertWritable(client);
      return { client, config };
    } catch (error) {
      failures.push(error);
      await client.end();
    }
  }
  // What the server itself said, such as a wrong password, tells more than that it has no TLS.
  return explain(failures.find((error) => error instanceof pg.DatabaseError) ?? failures.at(-1));
}

async function assertWritable(client: pg.Client): Promise<void> {
  const { rows } = await client.query('SHOW transaction_read_only');
  if (rows[0]?.transaction_read_only === 'on') throw new Error(`${client.host}:${client.port} is read-only`);
}

export function explain(cause: unknown): never {
  const reason = messageOf(cause) || codeOf(cause);
  const hint = /CERT|SIGNATURE/.test(codeOf(cause) ?? '')
    ? 'name the certificate of its authority with sslrootcert=<file>, and use the host name that its own is for'
    : 'check that it runs, and that CONFER_DATABASE_URL names a database that its user may create things in';
  throw new ConferError('unavailable', `cannot use PostgreSQL: ${reason}`, { hint, cause });
}
