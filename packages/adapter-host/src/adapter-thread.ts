// Runs one third-party adapter. It imports only from Node, so that a bundle can take it along as it is.
import { pathToFileURL } from 'node:url';
import { parentPort, workerData } from 'node:worker_threads';

export type Request = { id: number } & (
  | { type: 'load' }
  | { type: 'call' | 'open'; capability: string; method: string; args: string }
  | { type: 'next' | 'close'; stream: number }
);
export type Reply = { id: number; json?: string; error?: string };

type Methods = Record<string, Record<string, (...args: unknown[]) => unknown>>;

const BATCH_EVENTS = 500;
const BATCH_CHARACTERS = 1024 * 1024;
const BATCH_MS = 500;

const streams = new Map<number, AsyncIterator<unknown>>();
let adapter: Methods = {};

async function answer(request: Request): Promise<string | undefined> {
  if (request.type === 'load') {
    const { default: exported } = await import(pathToFileURL(workerData).href);
    // A module that was compiled to CommonJS has its default one level down.
    adapter = exported?.default ?? exported;
    return JSON.stringify(adapter, (_, value) => (typeof value === 'function' ? '[function]' : value));
  }
  if ('stream' in request) return request.type === 'next' ? nextBatch(request.stream) : close(request.stream);
  const args = Object.assign([], JSON.parse(request.args)) as unknown[];
  const result = await adapter[request.capability]?.[request.method]?.(...args);
  if (request.type === 'call') return JSON.stringify(result);
  streams.set(request.id, iterate(result as AsyncIterable<unknown>));
  return String(request.id);
}

async function* iterate(items: AsyncIterable<unknown>): AsyncGenerator<unknown> {
  yield* items;
}

/** An empty batch is the end. */
async function nextBatch(stream: number): Promise<string> {
  const iterator = streams.get(stream);
  // Another thread had it. To say that it has ended would pass half a session for the whole.
  if (!iterator) throw new Error('it was stopped in the middle of the session');
  const items: string[] = [];
  const deadline = performance.now() + BATCH_MS;
  let characters = 0;
  while (items.length < BATCH_EVENTS && characters < BATCH_CHARACTERS) {
    const { done, value } = await iterator.next();
    if (done) break;
    const json = JSON.stringify(value) ?? 'null';
    items.push(json);
    characters += json.length;
    if (performance.now() > deadline) break;
  }
  return `[${items.join()}]`;
}

async function close(stream: number): Promise<undefined> {
  const iterator = streams.get(stream);
  streams.delete(stream);
  await iterator?.return?.();
}

parentPort?.on('message', async (request: Request) => {
  const reply = await answer(request).then(
    (json) => ({ json }),
    (error: unknown) => ({ error: error instanceof Error ? error.message : String(error) }),
  );
  parentPort?.postMessage({ id: request.id, ...reply } satisfies Reply);
});
