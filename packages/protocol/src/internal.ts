// Shared by Confer's own packages, and free to change in any release.

export * from './calls.js';
export * from './continuation.js';
export * from './default-config.js';
export * from './envelope.js';
export * from './layout.js';
export { describeFault } from './operations/flow-commands.js';
export { MAX_PUSHED_MESSAGE_CHARACTERS } from './operations/push.js';
export * from './workflow-wording.js';
