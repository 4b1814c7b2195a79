// Calls libsql's addon directly. Its JavaScript wrapper spends half of Node's own start-up time on detecting the
// C library, which every command would pay. This is why the dependency is pinned to one exact version.
import { existsSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { addonTargets } from '@confer/host/platform';
import type { Driver, Parameter } from './connection.js';
import { SqliteError } from './error.js';

/** The addon fills the array that it is given with up to this many rows. */
const ROWS_PER_CALL = 100;

type Handle = object;

interface Addon {
  databaseOpen(path: string, token: '', cipher: 'aes256cbc', key: '', timeout: 0, remoteKey: ''): Handle;
  databaseExecSync(this: Handle, sql: string): void;
  databasePrepareSync(this: Handle, sql: string): Handle;
  databaseClose(this: Handle): void;
  statementRun(this: Handle, parameters: Parameter[]): unknown;
  statementRowsSync(this: Handle, parameters: Parameter[]): Handle;
  rowsNext(this: Handle, rows: unknown[]): void;
}

export function libsqlDriver(): Driver {
  const addon = loadAddon();
  return (uri) => {
    const database = open(addon, uri);
    return {
      exec: (sql) => addon.databaseExecSync.call(database, sql),
      close: () => addon.databaseClose.call(database),
      prepare(sql) {
        const statement = addon.databasePrepareSync.call(database, sql);
        return {
          run: (parameters) => void addon.statementRun.call(statement, parameters),
          all: (parameters) => drain(addon, addon.statementRowsSync.call(statement, parameters)),
        };
      },
    };
  };
}

/** The addon gives no result code for a failure to open. */
function open(addon: Addon, uri: string): Handle {
  try {
    return addon.databaseOpen(uri, '', 'aes256cbc', '', 0, '');
  } catch (cause) {
    throw new SqliteError('inaccessible', 'unable to open database file', { cause });
  }
}

function drain(addon: Addon, cursor: Handle): unknown[] {
  const rows: unknown[] = [];
  for (;;) {
    const page = new Array<unknown>(ROWS_PER_CALL);
    addon.rowsNext.call(cursor, page);
    for (const row of page) {
      if (!row) return rows;
      rows.push(row);
    }
  }
}

function loadAddon(): Addon {
  let cause: unknown;
  for (const target of addonTargets(process.arch)) {
    try {
      const besideLibsql = createRequire(findLibsql());
      return besideLibsql(`@libsql/${target}/index.node`) as Addon;
    } catch (error) {
      cause ??= error;
    }
  }
  const message = 'no SQLite driver is available: use Node 24, or reinstall with optional dependencies (libsql)';
  throw new SqliteError('no-driver', message, { cause });
}

/** A file of the package. Resolving its `exports` loads Node's ESM resolver, so that is the last resort. */
function findLibsql(): string {
  const { resolve } = createRequire(import.meta.url);
  const manifest = resolve
    .paths('libsql')
    ?.map((folder) => join(folder, 'libsql', 'package.json'))
    .find(existsSync);
  return manifest ? realpathSync.native(manifest) : resolve('libsql');
}
