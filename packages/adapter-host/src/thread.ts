import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { messageOf, oneLine, shorten } from '@confer/host';
import type { Reply, Request } from './adapter-thread.js';

/** After a hang or a crash, calls fail at once for this long, so that a thousand sessions do not each wait. */
const REST_MS = 60_000;
const MAX_HEAP_MIB = 2048;

/** Each kind of request, before it has an id. */
type Question = Request extends infer R ? (R extends Request ? Omit<R, 'id'> : never) : never;

/** The thread of one adapter. It is started when needed, ended when it hangs, and never keeps the process alive. */
export class Thread {
  #worker: Worker | undefined;
  #loaded: Promise<unknown> | undefined;
  #failure: { message: string; until: number } | undefined;
  #nextId = 0;
  readonly #waiting = new Map<number, (reply: Omit<Reply, 'id'>) => void>();

  constructor(
    readonly entry: string,
    readonly env: Readonly<Record<string, string | undefined>>,
  ) {}

  /** The adapter's plain fields, with "[function]" for each method. */
  load(seconds: number): Promise<unknown> {
    if (this.#failure && performance.now() < this.#failure.until)
      return Promise.reject(new Error(this.#failure.message));
    if (!this.#worker) {
      this.#worker = this.#start();
      this.#loaded = this.#send({ type: 'load' }, seconds);
    }
    return this.#loaded as Promise<unknown>;
  }

  async ask(question: Question, seconds: number): Promise<unknown> {
    await this.load(seconds);
    return this.#send(question, seconds);
  }

  async stop(): Promise<void> {
    const worker = this.#worker;
    if (worker) this.#fail(worker, 'it was stopped');
    this.#failure = undefined;
  }

  #start(): Worker {
    const worker = new Worker(join(import.meta.dirname, 'adapter-thread.js'), {
      workerData: this.entry,
      env: { ...this.env },
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MIB },
      // Its output is never read, since on stdout it would corrupt JSON and MCP.
      stdout: true,
      stderr: true,
    });
    worker.on('message', ({ id, ...reply }: Reply) => this.#waiting.get(id)?.(reply));
    worker.on('error', (error) => this.#fail(worker, `it crashed: ${messageOf(error)}`));
    worker.on('exit', (code) => this.#fail(worker, `it exited with code ${code}`));
    worker.unref();
    return worker;
  }

  #send(question: Question, seconds: number): Promise<unknown> {
    const worker = this.#worker;
    const id = this.#nextId++;
    if (!worker) return Promise.reject(new Error(this.#failure?.message));
    return new Promise((resolve, reject) => {
      const timer = setTimeout(
        () => this.#fail(worker, `it gave no answer in ${seconds} s, and was stopped`),
        seconds * 1000,
      );
      this.#waiting.set(id, ({ json, error }) => {
        clearTimeout(timer);
        this.#waiting.delete(id);
        if (error === undefined) resolve(json === undefined ? undefined : JSON.parse(json));
        else reject(new Error(shorten(oneLine(error), 500)));
      });
      worker.postMessage({ ...question, id });
    });
  }

  #fail(worker: Worker, message: string): void {
    if (this.#worker !== worker) return;
    this.#worker = undefined;
    this.#failure = { message, until: performance.now() + REST_MS };
    void worker.terminate();
    for (const settle of [...this.#waiting.values()]) settle({ error: message });
  }
}
