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
  #pool: WorkerPool | undefined;
  readonly #inWorkers = new Set<OperationName>();

  constructor(
    readonly confer: Confer,
    settings: Pick<PoolOptions, 'size' | 'timeLimit' | 'onError'>,
  ) {
    // It lies beside this file, compiled or in the CLI's bundle. An embedder's own bundle may lack it.
    const file = ['operation-worker.js', 'operation-worker.cjs']
      .map((name) => join(import.meta.dirname, name))
      .find(existsSync);
    if (!file) return;
    const costly = (Object.keys(operations) as OperationName[]).filter((name) => operations[name].isCostly);
    for (const operation of costly) {
      // A worker makes a Confer of its own from these. A method that an embedder has replaced has none, and runs here.
      const options = portableOptionsOf(confer[operation]);
      if (!options) continue;
      this.#pool ??= new WorkerPool({ file, confer: options, ...settings });
      if (this.#pool.options.confer === options) this.#inWorkers.add(operation);
    }
  }

  /** From a request's body to the response's. For a worker's operation, this thread only passes the bytes on. */
  async runBytes(operation: OperationName, body: Uint8Array, call: Call, memory: Reservation): Promise<Uint8Array> {
    const pool = this.#poolFor(operation);
    if (pool) return pool.run({ operation, body, caller: call.caller }, call.signal);
    return Buffer.from(JSON.stringify(await this.#runHere(operation, parseBody(body, operation, memory), call)));
  }

  /** For an MCP tool. A worker cuts the result to the tool's size, so that this thread parses only that much. */
  async runTool({ operation, forTheRest, keepsNewest }: ToolCall, input: unknown, call: Call): Promise<JsonObject> {
    const pool = this.#poolFor(operation);
    if (!pool) return this.#runHere(operation, input, call);
    const body = Buffer.from(JSON.stringify(input));
    const result = await pool.run(
      { operation, body, caller: call.caller, via: 'mcp', fit: { forTheRest, keepsNewest } },
      call.signal,
    );
    return JSON.parse(decodeText(result));
  }

  async close(): Promise<void> {
    await this.#pool?.close();
  }

  #poolFor(operation: OperationName): WorkerPool | undefined {
    return this.#inWorkers.has(operation) ? this.#pool : undefined;
  }

  #runHere(operation: OperationName, input: unknown, call: Call): Promise<JsonObject> {
    return (this.confer[operation] as (input: unknown, options: CallOptions) => Promise<JsonObject>)(input, call);
  }
}
