import { durableFile } from './durable.js';
import type { DatabaseFile } from './file.js';

const KEPT_MIGRATIONS = [
  `CREATE TABLE conversations (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, state TEXT, note TEXT);
   CREATE TABLE messages (id INTEGER PRIMARY KEY, body TEXT NOT NULL);`,
];

export function keptFile(path: string): DatabaseFile {
  return durableFile(path, KEPT_MIGRATIONS, '`confer sync --rebuild` mends it as far as the originals still exist');
}
