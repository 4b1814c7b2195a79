import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type CallOptions, type Confer, type OperationName, operations, type RemoteCaller } from '@confer/core';
import { portableOptionsOf } from '@confer/core/internal';
import { decodeText, type JsonObject, type Reservation } from '@confer/host';
import { parseBody } from '../http/body.js';
import type { ToolCall } from '../mcp/tools.js';
import { type PoolOptions, WorkerPool } from './pool.js';

interface Call {
  caller: RemoteCaller;
  signal: AbortSignal;
}

/** Runs remote operations: the costly ones in workers, where this Confer allows it, and the rest on this thread. */
export class Runner {
  readonly #pools = new Map<OperationName, WorkerPool>();

  constructor(
    readonly confer: Confer,
    settings: Pick<PoolOptions, 'size' | 'timeLimit' | 'onError'>,
  ) {
    // It lies beside this file, compiled or in the CLI's bundle. An embedder's own bundle may lack it.
    const file = ['operation-worker.js', 'operation-worker.cjs']
      .map((name) => join(import.meta.dirname, name))
      .find(existsSync);
    let pool: WorkerPool | undefined;
    const costly = (Object.keys(operations) as OperationName[]).filter((name) => operations[name].isCostly);
    for (const operation of costly) {
      const options = portableOptionsOf(confer[operation]);
      if (!file || !options) continue;
      pool ??= new WorkerPool({ file, confer: options, ...settings });
      if (pool.options.confer === options) this.#pools.set(operation, pool);
    }
  }

  /** From a request's body to the response's. For a worker's operation, this thread only passes the bytes on. */
  async runBytes(operation: OperationName, body: Uint8Array, call: Call, memory: Reservation): Promise<Uint8Array> {
    const pool = this.#pools.get(operation);
    if (pool) return pool.run({ operation, body, caller: call.caller }, call.signal);
    return Buffer.from(JSON.stringify(await this.#runHere(operation, parseBody(body, operation, memory), call)));
  }

  /** For an MCP tool. A worker cuts the result to the tool's size, so that this thread parses only that much. */
  async runTool({ operation, forTheRest, keepsNewest }: ToolCall, input: unknown, call: Call): Promise<JsonObject> {
    const pool = this.#pools.get(operation);
    if (!pool) return this.#runHere(operation, input, call);
    const body = Buffer.from(JSON.stringify(input));
    const result = await pool.run(
      { operation, body, caller: call.caller, via: 'mcp', fit: { forTheRest, keepsNewest } },
      call.signal,
    );
    return JSON.parse(decodeText(result));
  }

  async close(): Promise<void> {
    const [pool] = this.#pools.values();
    await pool?.close();
  }

  #runHere(operation: OperationName, input: unknown, call: Call): Promise<JsonObject> {
    return (this.confer[operation] as (input: unknown, options: CallOptions) => Promise<JsonObject>)(input, call);
  }
}
