import pg from 'pg';
import { connectFirst, explain } from './connect.js';
import { migrate } from './migrations.js';
import type { Query } from './query.js';
import { waysToConnect } from './url.js';

const QUERY_TIMEOUT_MS = 120_000;

// Writers take turns by locks, and must then see what the one before them wrote, whatever the database's default is.
// A replica that vanishes in mid-write must not hold the others up for long.
const BEGIN = "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = '30s'";

/** A pool that migrates before its first use, and outlives restarts of the server. */
export class Database {
  #pool: Promise<pg.Pool> | undefined;
  #migrated: Promise<void> | undefined;
  readonly #ways: pg.ClientConfig[];

  constructor(url: string) {
    this.#ways = waysToConnect(url);
  }

  readonly query: Query = async (sql, values) => {
    await this.#ready();
    return this.#withClient((query) => query(sql, values));
  };

  /** One statement that changes rows. Outside a transaction it would run at the database's default isolation. */
  readonly write: Query = (sql, values) => this.transaction((query) => query(sql, values));

  /** `settings` are statements that go with the BEGIN, which saves a round trip. */
  async transaction<T>(body: (query: Query) => Promise<T>, settings = ''): Promise<T> {
    await this.#ready();
    return this.#inTransaction(body, settings);
  }

  /** A connection outside the pool, for a lock or for listening. The caller ends it. */
  async connect(): Promise<pg.Client> {
    return (await connectFirst(this.#ways)).client;
  }

  async close(): Promise<void> {
    const pool = this.#pool;
    this.#pool = undefined;
    await (await pool?.catch(() => undefined))?.end();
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
      await query(`${BEGIN}; ${settings}`);
      const result = await body(query);
      await query('COMMIT');
      return result;
    });
  }

  async #withClient<T>(body: (query: Query) => Promise<T>): Promise<T> {
    const client = await this.#connected();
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
    this.#pool ??= this.#openPool();
    const pool = this.#pool;
    try {
      return await (await pool).connect().catch(explain);
    } catch (error) {
      // Another host may have taken over, so the next query tries them all again.
      const hasNoConnection = await pool.then(({ totalCount }) => totalCount === 0).catch(() => true);
      if (hasNoConnection && this.#pool === pool) this.#pool = undefined;
      throw error;
    }
  }

  async #openPool(): Promise<pg.Pool> {
    const { client, config } = await connectFirst(this.#ways);
    await client.end();
    // A connection that breaks while idle is dropped, and one that breaks in use fails its query.
    return new pg.Pool({ ...config, query_timeout: QUERY_TIMEOUT_MS, allowExitOnIdle: true })
      .on('error', () => undefined)
      .on('connect', (opened) => opened.on('error', () => undefined));
  }
}

/** PostgreSQL's text cannot hold NUL. Records escape it, so this touches only what they are found by. */
function storable(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(storable);
  return typeof value === 'string' ? value.replaceAll('\0', '\ufffd') : value;
}
