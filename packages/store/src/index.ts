export * from './contract.js';
export { makePrivateFolder } from './private-files.js';
export { openSqliteStore } from './sqlite/store.js';
