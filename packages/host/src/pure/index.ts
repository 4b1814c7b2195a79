// Helpers that touch nothing and import nothing of Node's, so that pure packages and the page can use them.
export * from './collections.js';
export * from './errors.js';
export * from './failures.js';
export * from './json.js';
export * from './json-shape.js';
export * from './paging.js';
export * from './project-name.js';
export * from './text.js';
export * from './usage-text.js';
export * from './validate.js';
