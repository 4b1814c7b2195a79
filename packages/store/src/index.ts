export * from './contract.js';
export * from './journal.js';
export { makePrivateFolder, writePrivateJson } from './private-files.js';
export * from './pushed.js';
export { type Lock, tryLock } from './sqlite/lock.js';
export { journalFolder, openSqliteStore } from './sqlite/store.js';
