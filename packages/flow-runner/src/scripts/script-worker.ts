// Runs scripts in QuickJS, which is compiled to WebAssembly and is handed nothing of this machine: only text goes in and
// out. Each call gets a runtime of its own. After a failure this thread is ended, so nothing is cleaned up then.
import { parentPort, workerData } from 'node:worker_threads';
import build from '@jitl/quickjs-singlefile-cjs-release-sync';
import { newQuickJSWASMModuleFromVariant, newVariant, type QuickJSWASMModule } from 'quickjs-emscripten-core';

// Node has it, and its types leave it to those of browsers.
declare const WebAssembly: { Memory: new (pages: { initial: number; maximum: number }) => object };

export interface ScriptRequest {
  source: string;
  /** The function to call is the first of these that the source declares. */
  names: string[];
  /** A list, as JSON. */
  args: string;
}

export type ScriptReply = { json: string | undefined } | { failure: string; hitLimit: boolean };

const PAGE_BYTES = 64 * 1024;
const STACK_BYTES = 256 * 1024;

/** The globals that published scripts name. Logs go nowhere, and a timer fires at once. */
const GLOBALS = `
globalThis.console = new Proxy({}, { get: () => () => {} });
{
  const timers = new Set();
  let last = 0;
  globalThis.setTimeout = (work, delay, ...args) => {
    const id = ++last;
    timers.add(id);
    Promise.resolve().then(() => timers.delete(id) && work(...args));
    return id;
  };
  globalThis.clearTimeout = (id) => void timers.delete(id);
}`;

function callOf({ names }: ScriptRequest): string {
  const declared = names.map((name) => `typeof ${name} === 'function' ? ${name} : `).join('');
  return `(async (json) => {
    const main = ${declared}undefined;
    if (!main) throw 'it declares no function ${names[0]}';
    return JSON.stringify(await main(...JSON.parse(json)));
  })`;
}

function run(engine: QuickJSWASMModule, request: ScriptRequest): ScriptReply {
  const runtime = engine.newRuntime({ maxStackSizeBytes: STACK_BYTES });
  const vm = runtime.newContext();
  vm.unwrapResult(vm.evalCode(GLOBALS)).dispose();
  vm.unwrapResult(vm.evalCode(request.source, 'script', { type: 'global' })).dispose();
  const call = vm.unwrapResult(vm.evalCode(callOf(request)));
  const args = vm.newString(request.args);
  const promise = vm.unwrapResult(vm.callFunction(call, vm.undefined, args));
  runtime.executePendingJobs().unwrap();
  const state = vm.getPromiseState(promise);
  if (state.type === 'pending') return { failure: 'it waits for something that never comes', hitLimit: true };
  if (state.type === 'rejected') return failureOf(vm.dump(state.error));
  const json = vm.typeof(state.value) === 'string' ? vm.getString(state.value) : undefined;
  for (const held of [state.value, promise, args, call, vm, runtime]) held.dispose();
  return { json };
}

function failureOf(thrown: unknown): ScriptReply {
  const { name, message } = Object(thrown) as { name?: unknown; message?: unknown };
  // With no memory left, the engine cannot even make an error, and throws null.
  if (thrown === null || thrown === '' || message === 'out of memory') {
    return { failure: 'it ran out of memory', hitLimit: true };
  }
  const failure = typeof message === 'string' ? `${String(name)}: ${message}` : String(thrown);
  return { failure, hitLimit: /stack overflow|call stack/.test(failure) };
}

async function serve(maxBytes: number): Promise<void> {
  // The engine's own count of its memory misses most allocations. This limit is the machine's, and holds.
  // It has its full size from the start, since the bindings lose track of a memory that grows. Unused pages cost nothing.
  const pages = maxBytes / PAGE_BYTES;
  const wasmMemory = new WebAssembly.Memory({ initial: pages, maximum: pages });
  const engine = await newQuickJSWASMModuleFromVariant(newVariant(build.default, { wasmMemory }));
  parentPort?.on('message', (request: ScriptRequest) => {
    try {
      parentPort?.postMessage(run(engine, request));
    } catch (error) {
      parentPort?.postMessage(failureOf(error instanceof Error && 'cause' in error ? error.cause : error));
    }
  });
  parentPort?.postMessage('ready');
}

void serve(workerData);
