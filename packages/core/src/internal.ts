// For @confer/server, and free to change in any release.
export { assertMayCall } from './access.js';
export { type PortableOptions, portableOptionsOf } from './portable.js';
export { summaries } from './summaries.js';
