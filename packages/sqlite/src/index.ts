export { type Database, type OpenOptions, openDatabase, type Row, type SqlValue } from './database.js';
export { SqliteError, type SqliteFault } from './error.js';
