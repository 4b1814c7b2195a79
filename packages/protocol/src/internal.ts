// Shared by Confer's own packages, and free to change in any release.
export * from './default-config.js';
export { messageOf, reasonOf } from './errors.js';
export * from './json.js';
export * from './json-shape.js';
export * from './layout.js';
export { describeFault } from './operations/flow-commands.js';
export { MAX_PUSHED_MESSAGE_CHARACTERS } from './operations/push.js';
export * from './paging.js';
export * from './request-body.js';
export * from './text.js';
export * from './transcript.js';
export * from './validate.js';
