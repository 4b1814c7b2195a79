export * from './contract.js';
export * from './journal.js';
export * from './listing.js';
export * from './pushed.js';
export { openSqliteStore } from './sqlite/store.js';
export type { Store } from './store.js';
