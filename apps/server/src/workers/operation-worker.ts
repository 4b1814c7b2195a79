// The program that a `WorkerProcess` runs: a Confer of its own, which takes one job at a time.
import { type CallOptions, type Confer, createConfer } from '@confer/core';
import type { JsonObject } from '@confer/host';
import { ConferError } from '@confer/protocol';
import { parseBody } from '../http/body.js';
import { fit } from '../mcp/fit.js';
import type { FromWorker, Job, Reply, ToWorker } from './messages.js';

let confer: Confer;
let current = new AbortController();

process.on('message', async (message: ToWorker) => {
  if (message.type === 'start') confer = createConfer({ ...message.options, onError });
  else if (message.type === 'cancel') current.abort();
  else send(await run(message.job));
});

process.on('disconnect', () => {
  current.abort();
  void confer.close().finally(() => process.exit());
});

// Ctrl-C and a service manager signal the whole group. The server decides when this ends, so that requests can finish.
for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => undefined);

function send(message: FromWorker): void {
  // Once the server has gone, nobody is left to tell.
  if (process.connected) process.send?.(message);
}

function onError(error: ConferError, task: string): void {
  send({ task, failure: error.toJSON() });
}

async function run({ operation, body, caller, via, receivedAt, fit: tool }: Job): Promise<Reply> {
  current = new AbortController();
  try {
    const method = confer[operation] as (input: unknown, options: CallOptions) => Promise<JsonObject>;
    const whole = await method(parseBody(body, operation), { caller, via, receivedAt, signal: current.signal });
    const result = tool?.forTheRest ? fit(whole, tool.forTheRest, tool.keepsNewest) : whole;
    return { result: Buffer.from(JSON.stringify(result)) };
  } catch (error) {
    return { error: ConferError.from(error).toJSON() };
  }
}
