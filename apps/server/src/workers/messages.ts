import type { CallOptions, OperationName, RemoteCaller } from '@confer/core';
import type { PortableOptions } from '@confer/core/internal';
import type { ErrorBody } from '@confer/protocol';
import type { Tool } from '../mcp/tools/tool.js';

export interface Job {
  /** When it joined the queue, in epoch milliseconds. */
  receivedAt?: number;
  operation: OperationName;
  /** The input as JSON, not yet measured or parsed. */
  body: Uint8Array;
  caller: RemoteCaller;
  via?: CallOptions['via'];
  /** Set for an MCP tool, whose result is cut to fit in a context. */
  fit?: Pick<Tool, 'forTheRest' | 'keepsNewest'>;
}

export type ToWorker = { type: 'start'; options: PortableOptions } | { type: 'run'; job: Job } | { type: 'cancel' };

/** The result is JSON, ready to be sent. */
export type Reply = { result: Uint8Array } | { error: ErrorBody };

/** A failure with a task is one that no job's caller is told of. */
export type FromWorker = Reply | { task: string; failure: ErrorBody };
