// The thread that scripts run in. It is started by the first script, and ended by any that fails or takes too long.
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { exceededLimit, jsonOr, measureJson, messageOf, oneLine, shorten } from '@confer/host';
import { ConferError } from '@confer/protocol';
import { type FlowContext, perStore } from '../context.js';
import { limits } from '../limits.js';
import type { ScriptReply, ScriptRequest } from './script-worker.js';

/** Beside a bundle, beside this file once compiled, and as seen from the source. */
const WORKER_FILES = ['script-worker.cjs', 'script-worker.js', '../../dist/scripts/script-worker.js'];

/** `hitLimit` is false for a script that merely threw. */
export type ScriptFailure = Extract<ScriptReply, { failure: string }>;
export type ScriptResult = { value: unknown } | ScriptFailure;

interface Sandbox {
  worker?: Worker;
  /** Settles when the earlier calls are over. */
  turn: Promise<unknown>;
}

const sandboxOf = perStore((): Sandbox => ({ turn: Promise.resolve() }));

export function runScript(
  context: FlowContext,
  call: Omit<ScriptRequest, 'args'> & { args: unknown[] },
): Promise<ScriptResult> {
  const sandbox = sandboxOf(context);
  const request = { ...call, args: JSON.stringify(call.args) };
  const result = sandbox.turn.then(async () => {
    sandbox.worker ??= await start(context, sandbox);
    const reply = await ask(sandbox.worker, request);
    if ('json' in reply) return valueIn(reply.json);
    await stop(sandbox);
    return { ...reply, failure: shorten(oneLine(reply.failure), 300) };
  });
  sandbox.turn = result.catch(() => undefined);
  return result;
}

async function start(context: FlowContext, sandbox: Sandbox): Promise<Worker> {
  const file = WORKER_FILES.map((name) => join(import.meta.dirname, name)).find(existsSync);
  if (!file) throw new ConferError('unavailable', 'the script engine is missing from this installation');
  // Its output is never read, since on stdout it would corrupt JSON and MCP.
  const worker = new Worker(file, {
    workerData: limits.scriptBytes,
    env: {},
    execArgv: [],
    stdout: true,
    stderr: true,
  });
  await once(worker, 'message').catch((cause: unknown) => {
    throw new ConferError('unavailable', `the script engine cannot start: ${messageOf(cause)}`, { cause });
  });
  worker.unref();
  context.onClose(() => stop(sandbox));
  return worker;
}

async function stop(sandbox: Sandbox): Promise<void> {
  const { worker } = sandbox;
  sandbox.worker = undefined;
  await worker?.terminate();
}

async function ask(worker: Worker, request: ScriptRequest): Promise<ScriptReply> {
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), limits.scriptMs);
  try {
    worker.postMessage(request);
    const [reply] = await once(worker, 'message', { signal: late.signal });
    return reply as ScriptReply;
  } catch (error) {
    const failure = late.signal.aborted ? `it was stopped after ${limits.scriptMs / 1000} s` : messageOf(error);
    return { failure, hitLimit: true };
  } finally {
    clearTimeout(timer);
  }
}

function valueIn(json: string | undefined): ScriptResult {
  if (json === undefined) return { value: undefined };
  const isTooLong = Buffer.byteLength(json) > limits.payloadBytes;
  const exceeded = isTooLong
    ? `may be at most ${limits.payloadBytes / 2 ** 20} MiB`
    : exceededLimit(measureJson(json), limits.payloadValues);
  return exceeded ? { failure: `its result ${exceeded}`, hitLimit: true } : { value: jsonOr(json, undefined) };
}
