import { messageOf } from '@confer/host';
import { ConferError } from '@confer/protocol';
import pg from 'pg';
import { migrate } from './migrations.js';
import type { Query } from './query.js';

const CONNECT_TIMEOUT_MS = 10_000;
const QUERY_TIMEOUT_MS = 120_000;

/** A pool that migrates before its first use, and outlives restarts of the server. */
export class Database {
  #pool: pg.Pool | undefined;
  #migrated: Promise<void> | undefined;
  readonly #config: pg.ClientConfig;

  constructor(url: string) {
    if (!/^postgres(ql)?:\/\//i.test(url.trim())) {
      const hint = 'write it as postgres://user:password@host:5432/database';
      throw new ConferError('invalid_config', 'CONFER_DATABASE_URL is not a PostgreSQL URL', { hint });
    }
    this.#config = {
      connectionString: url.trim(),
      fallback_application_name: 'confer',
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
      query_timeout: QUERY_TIMEOUT_MS,
      // A replica that vanishes in mid-write must not hold the others up for long.
      idle_in_transaction_session_timeout: 30_000,
      keepAlive: true,
    };
  }

  readonly query: Query = async (sql, values) => {
    await this.#ready();
    return this.#withClient((query) => query(sql, values));
  };

  /** `settings` are statements that go with the BEGIN, which saves a round trip. */
  async transaction<T>(body: (query: Query) => Promise<T>, settings = ''): Promise<T> {
    await this.#ready();
    return this.#inTransaction(body, settings);
  }

  /** A connection outside the pool, for a lock or for listening. The caller ends it. */
  async connect(): Promise<pg.Client> {
    const client = new pg.Client({ ...this.#config, query_timeout: undefined });
    client.on('error', () => undefined);
    await client.connect().catch(explain);
    return client;
  }

  async close(): Promise<void> {
    const pool = this.#pool;
    this.#pool = undefined;
    await pool?.end();
  }

  #ready(): Promise<void> {
    this.#migrated ??= this.#inTransaction(migrate).catch((error: unknown) => {
      this.#migrated = undefined;
      throw error;
    });
    return this.#migrated;
  }

  #inTransaction<T>(body: (query: Query) => Promise<T>, settings = ''): Promise<T> {
    return this.#withClient(async (query) => {
      await query(`BEGIN; ${settings}`);
      const result = await body(query);
      await query('COMMIT');
      return result;
    });
  }

  async #withClient<T>(body: (query: Query) => Promise<T>): Promise<T> {
    const client = await this.#connected().catch(explain);
    const query: Query = async (sql, values) => (await client.query(sql, values?.map(storable)).catch(explain)).rows;
    try {
      const result = await body(query);
      client.release();
      return result;
    } catch (error) {
      // Dropping the connection also rolls its transaction back.
      client.release(true);
      throw error;
    }
  }

  async #connected(): Promise<pg.PoolClient> {
    // A connection that breaks while idle is dropped, and one that breaks in use fails its query.
    this.#pool ??= new pg.Pool({ ...this.#config, allowExitOnIdle: true })
      .on('error', () => undefined)
      .on('connect', (client) => client.on('error', () => undefined));
    return this.#pool.connect();
  }
}

/** PostgreSQL's text cannot hold NUL. Records escape it, so this touches only what they are found by. */
function storable(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(storable);
  return typeof value === 'string' ? value.replaceAll('\0', '\ufffd') : value;
}

function explain(cause: unknown): never {
  const reason = messageOf(cause) || (cause as NodeJS.ErrnoException).code;
  const hint = 'check that it runs, and that CONFER_DATABASE_URL names a database that its user may create things in';
  throw new ConferError('unavailable', `cannot use PostgreSQL: ${reason}`, { hint, cause });
}

/** The JSON in a one-column result. */
export function parsed<T>(rows: readonly { json: string }[]): T[] {
  return rows.map(({ json }) => JSON.parse(json) as T);
}

/** The JSON in a result, by key. */
export function keyed<T>(rows: readonly { key: string; json: string }[]): Map<string, T> {
  return new Map(rows.map(({ key, json }) => [key, JSON.parse(json) as T]));
}

/** Adds to a counter, and holds it until the transaction ends: its writers commit in the order of their numbers. */
export async function advance(query: Query, name: 'generation' | 'journal' | 'pushed', by: number): Promise<number> {
  const [row] = await query<{ value: string }>(
    'UPDATE confer.counters SET value = value + $2 WHERE name = $1 RETURNING value',
    [name, by],
  );
  return Number(row?.value);
}

export async function counter(query: Query, name: 'generation' | 'journal' | 'pushed'): Promise<number> {
  return Number(
    (await query<{ value: string }>('SELECT value FROM confer.counters WHERE name = $1', [name]))[0]?.value,
  );
}
