export { ConferError } from '@confer/protocol';
export type { Progress } from '@confer/sessions';
export { builtInAdapters } from './adapters.js';
export { type CallOptions, type Confer, type ConferOptions, createConfer } from './confer.js';
export { type OperationName, operations } from './operations.js';
