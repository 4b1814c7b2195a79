import { createRequire } from 'node:module';
import { SqliteError } from './error.js';

export type Parameter = string | number | Uint8Array | null;

export interface Statement {
  all(parameters: Parameter[]): unknown[];
  run(parameters: Parameter[]): void;
}

export interface Connection {
  prepare(sql: string): Statement;
  exec(sql: string): void;
  close(): void;
}

interface NativeConnection extends Omit<Connection, 'prepare'> {
  prepare(sql: string): { all(...parameters: unknown[]): unknown[]; run(...parameters: unknown[]): unknown };
}

type NativeDatabase = new (uri: string) => NativeConnection;
type Driver = (uri: string) => Connection;

let driver: Driver | undefined;

export function connect(uri: string): Connection {
  driver ??= builtInDriver() ?? libsqlDriver();
  return driver(uri);
}

function builtInDriver(): Driver | undefined {
  const builtIn = withoutWarnings(() => process.getBuiltinModule('node:sqlite')) as
    | { DatabaseSync: NativeDatabase }
    | undefined;
  if (!builtIn) return undefined;
  const probe = new builtIn.DatabaseSync(':memory:');
  try {
    // Early releases of the module lack FTS5.
    probe.exec('CREATE VIRTUAL TABLE probe USING fts5(text)');
    return driverOf(builtIn.DatabaseSync, (parameters) => parameters);
  } catch {
    return undefined;
  } finally {
    probe.close();
  }
}

function libsqlDriver(): Driver {
  try {
    // libsql aborts the process on a lone Buffer argument, so parameters always go as one array.
    return driverOf(createRequire(import.meta.url)('libsql') as NativeDatabase, (parameters) => [parameters]);
  } catch (cause) {
    const message = 'no SQLite driver is available: use Node 24, or reinstall with optional dependencies (libsql)';
    throw new SqliteError('no-driver', message, { cause });
  }
}

function driverOf(Native: NativeDatabase, toArguments: (parameters: Parameter[]) => unknown[]): Driver {
  return (uri) => {
    const native = new Native(uri);
    return {
      exec: (sql) => native.exec(sql),
      close: () => native.close(),
      prepare(sql) {
        const statement = native.prepare(sql);
        return {
          all: (parameters) => statement.all(...toArguments(parameters)),
          run: (parameters) => void statement.run(...toArguments(parameters)),
        };
      },
    };
  };
}

/** Node 22 warns on stderr that the module is experimental, which is no news to our users. */
function withoutWarnings<T>(load: () => T): T {
  const { emitWarning } = process;
  process.emitWarning = () => {};
  try {
    return load();
  } finally {
    process.emitWarning = emitWarning;
  }
}
