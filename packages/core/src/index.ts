export { ConferError } from '@confer/protocol';
export type { Progress } from '@confer/sessions';
export { LOCAL_FIELDS, mayCall, type RemoteCaller } from './access.js';
export { builtInAdapters } from './adapters.js';
export { type CallOptions, type Confer, type ConferOptions, createConfer } from './confer.js';
export { type OperationName, operations } from './operations.js';
