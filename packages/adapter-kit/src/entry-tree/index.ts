// The session format that pi introduced and its descendants share: a header, then entries linked by id.
export { describeEntryTree } from './describe.js';
export { type Entry, type EntryTreeDialect, entryTreeFormat } from './format.js';
export { readEntryTreeHeader } from './header.js';
export { entryTreeId, idFromFileName } from './ids.js';
export { observeEntryTree } from './observe.js';
