export { foldName } from './fold-name.js';
export { MIN_PREFIX_LENGTH, shortestPrefixes } from './prefixes.js';
export { type Accessors, type Resolution, resolve, type Tier } from './resolve.js';
