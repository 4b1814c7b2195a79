import { type BigIntStats, statSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { cannotWrite, makePrivateFile } from '@confer/host';
import { type Database, openDatabase, SqliteError } from '@confer/sqlite';

const BUSY_TIMEOUT_MS = 30_000;

export interface FileFormat {
  /** The format's version, as SQLite's `user_version`. */
  version: number;
  /** Brings a file of an earlier version, or a new one (0), to `version`. Throws for one that it cannot. */
  upgrade(database: Database, from: number): void;
  /** Throws unless a file of this other version can be read as it is. */
  check(version: number): void;
  /** Turns a failure other than one to write into the error that callers see. */
  unreadable(cause: SqliteError): Error;
}

/**
 * One of the store's databases, created by its first write. All use the rollback journal:
 * unlike WAL, it can be read from a read-only folder, and older SQLite versions cannot lose commits in it.
 */
export class DatabaseFile {
  #open: { database: Database; inode: bigint } | undefined;

  constructor(
    readonly path: string,
    readonly format: FileFormat,
  ) {}

  /** Gives `empty` when nothing was ever written. */
  async read<T>(empty: T, body: (database: Database) => T): Promise<T> {
    try {
      const database = this.#connect();
      if (!database) return empty;
      return database.transaction('read', () => {
        const version = versionOf(database);
        if (version === 0) return empty;
        if (version !== this.format.version) this.format.check(version);
        return body(database);
      });
    } catch (error) {
      throw error instanceof SqliteError ? this.format.unreadable(error) : error;
    }
  }

  async write<T>(body: (database: Database) => T): Promise<T> {
    const result = this.#writing((database) =>
      database.transaction('write', () => {
        const version = versionOf(database);
        if (version !== this.format.version) {
          if (version !== 0) this.format.check(version);
          this.format.upgrade(database, version);
          database.exec(`PRAGMA user_version = ${this.format.version}`);
        }
        return body(database);
      }),
    );
    // libsql frees memory only when the event loop turns.
    await setImmediate();
    return result;
  }

  /** Rewrites the file, which leaves nothing of deleted rows in it. */
  async vacuum(): Promise<void> {
    if (await this.read(false, () => true)) this.#writing((database) => database.exec('VACUUM'));
  }

  size(): number {
    return Number(this.#stat()?.size ?? 0);
  }

  /** Differs after any write. */
  stamp(): string {
    const stats = this.#stat();
    return `${stats?.ino}:${stats?.size}:${stats?.mtimeNs}`;
  }

  close(): void {
    this.#open?.database.close();
    this.#open = undefined;
  }

  #writing<T>(body: (database: Database) => T): T {
    try {
      makePrivateFile(this.path);
      const database = this.#connect();
      if (!database) throw new SqliteError('inaccessible', 'the file cannot be created');
      return body(database);
    } catch (error) {
      if (error instanceof SqliteError && ['damaged', 'other'].includes(error.fault))
        throw this.format.unreadable(error);
      const isSystemError = error instanceof Error && 'syscall' in error;
      throw error instanceof SqliteError || isSystemError ? cannotWrite(this.path, error) : error;
    }
  }

  #connect(): Database | undefined {
    // The user may delete or replace the file under a long-running program.
    const inode = this.#stat()?.ino;
    if (this.#open?.inode !== inode) this.close();
    if (inode === undefined) return undefined;
    if (!this.#open) {
      this.#open = { database: openDatabase(this.path, { busyTimeoutMs: BUSY_TIMEOUT_MS }), inode };
      // The page size applies only to a file that is still empty.
      this.#open.database.exec('PRAGMA page_size = 16384');
    }
    return this.#open.database;
  }

  /** In big integers, since a file's number on Windows has more digits than a double. */
  #stat(): BigIntStats | undefined {
    try {
      return statSync(this.path, { bigint: true, throwIfNoEntry: false });
    } catch {
      return undefined;
    }
  }
}

function versionOf(database: Database): number {
  return Number(database.all('PRAGMA user_version')[0]?.user_version);
}
