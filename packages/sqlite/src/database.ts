import { pathToFileURL } from 'node:url';
import type { Driver, Parameter, Statement } from './connection.js';
import { SqliteError, translated } from './error.js';
import { libsqlDriver } from './libsql-driver.js';
import { nodeDriver } from './node-driver.js';

export type SqlValue = Parameter | boolean;
export type Row = Record<string, string | number | Buffer | null>;

export interface OpenOptions {
  /** SQLite's URI parameters, such as `{ mode: 'ro' }`. libsql honours no other way to open read-only. */
  parameters?: Record<string, string>;
  busyTimeoutMs?: number;
}

/**
 * Text that may be damaged or foreign must be selected as `CAST(column AS BLOB)`:
 * libsql aborts the process on invalid UTF-8, and both drivers can stop at a NUL.
 */
export interface Database {
  all(sql: string, parameters?: SqlValue[]): Row[];
  run(sql: string, parameters?: SqlValue[]): void;
  exec(sql: string): void;
  /** Runs `body` as one transaction. A writing one takes its lock first, so that the busy timeout applies. */
  transaction<T>(kind: 'read' | 'write', body: () => T): T;
  close(): void;
}

let driver: Driver | undefined;

export function openDatabase(path: string, { parameters, busyTimeoutMs = 5000 }: OpenOptions = {}): Database {
  driver ??= nodeDriver() ?? libsqlDriver();
  const connect = driver;
  const connection = translated(() => connect(`${pathToFileURL(path)}?${new URLSearchParams(parameters)}`));
  // libsql frees a statement only at garbage collection, so each is prepared once.
  const statements = new Map<string, Statement>();
  let open = true;

  function guarded<T>(call: () => T): T {
    if (!open) throw new SqliteError('other', `${path} is closed`);
    return translated(call);
  }

  function withStatement<T>(sql: string, values: SqlValue[], use: (statement: Statement, bound: Parameter[]) => T): T {
    return guarded(() => {
      const statement = statements.get(sql) ?? connection.prepare(sql);
      // In libsql a statement that failed once keeps failing, so only one that worked goes back.
      statements.delete(sql);
      const result = use(statement, values.map(toParameter));
      statements.set(sql, statement);
      return result;
    });
  }

  const exec = (sql: string): void => guarded(() => connection.exec(sql));
  exec(`PRAGMA busy_timeout = ${busyTimeoutMs}`);

  return {
    exec,
    all: (sql, values = []) => withStatement(sql, values, (statement, bound) => statement.all(bound).map(toRow)),
    run: (sql, values = []) => withStatement(sql, values, (statement, bound) => statement.run(bound)),
    transaction(kind, body) {
      exec(kind === 'write' ? 'BEGIN IMMEDIATE' : 'BEGIN');
      try {
        const result = body();
        exec('COMMIT');
        return result;
      } catch (error) {
        try {
          exec('ROLLBACK');
        } catch {
          // SQLite has already rolled back, as it does on a full disk.
        }
        throw error;
      }
    },
    close() {
      if (open) connection.close();
      open = false;
      statements.clear();
    },
  };
}

/** libsql aborts the process on a boolean. */
function toParameter(value: SqlValue): Parameter {
  return typeof value === 'boolean' ? Number(value) : value;
}

function toRow(native: unknown): Row {
  const row = native as Record<string, unknown>;
  for (const column in row) {
    const value = row[column];
    if (value instanceof ArrayBuffer) row[column] = Buffer.from(value);
    else if (value instanceof Uint8Array) row[column] = Buffer.from(value.buffer, value.byteOffset, value.length);
  }
  return row as Row;
}
