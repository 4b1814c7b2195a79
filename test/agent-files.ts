// For the tests of adapters: their agents' files, and what a reader makes of them.
import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { distinctCalls } from '../packages/adapter-kit/src/index.js';
import { readHome } from '../packages/adapter-kit/src/testing/index.js';
import { openDatabase } from '../packages/sqlite/src/index.js';
import { scratchFolder, writeFiles } from './scratch.js';

/** Makes or adds to a database from `{ table: rows }`. A table has the fields of its rows, and an object becomes JSON. */
export function writeDatabase(path, tables) {
  mkdirSync(dirname(path), { recursive: true });
  const database = openDatabase(path);
  const stored = (value) => (typeof value === 'object' && !Buffer.isBuffer(value) ? JSON.stringify(value) : value);
  for (const [table, rows] of Object.entries(tables)) {
    database.exec(`CREATE TABLE IF NOT EXISTS ${table} (${[...new Set(rows.flatMap(Object.keys))]})`);
    for (const row of rows) {
      const names = Object.keys(row);
      database.run(`INSERT INTO ${table} (${names}) VALUES (${names.map(() => '?')})`, Object.values(row).map(stored));
    }
  }
  database.close();
}

/** All sessions that an adapter reads from these files, by id. */
export function readFiles(adapter, files, env = () => ({})) {
  const home = writeFiles(scratchFolder(), files);
  return readHome(adapter, { home, env: env(home) }, { details: true });
}

export const callsOf = ({ report }) => distinctCalls(report.calls ?? []);
