export { foldName } from './fold-name.js';
export { shortestPrefixes } from './prefixes.js';
export { type Accessors, type Resolution, resolve, type Tier } from './resolve.js';
