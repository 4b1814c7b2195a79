// Shared by Confer's own packages, and free to change in any release.

export { CONFLICT, retryOnConflict } from './retry.js';
export { type Lock, tryLock } from './sqlite/lock.js';
export { journalFolder } from './sqlite/store.js';
export { storedFields } from './stored-fields.js';
export { storedMessages } from './stored-messages.js';
