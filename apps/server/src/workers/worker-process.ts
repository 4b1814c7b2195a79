import { type ChildProcess, fork } from 'node:child_process';
import type { PortableOptions } from '@confer/core/internal';
import { tail } from '@confer/host';
import { ConferError, type ErrorBody } from '@confer/protocol';
import type { OnError } from '../http/log.js';
import type { FromWorker, Job, Reply, ToWorker } from './messages.js';

/** A worker gets this long to stop by itself, which saves starting another. One in mid-pattern cannot. */
const GRACE_MS = 500;
const KEPT_ERROR_CHARACTERS = 16_000;

/**
 * A process, and not a thread: one that runs out of memory or aborts in SQLite takes nothing with it,
 * and the system releases the database locks of one that is killed.
 */
export class WorkerProcess {
  /** Settles when the process is gone. */
  readonly ended: Promise<void>;
  isAlive = true;
  readonly #child: ChildProcess;
  #stderr = '';
  #answer: ((reply: Reply) => void) | undefined;

  constructor(file: string, options: PortableOptions, onError: OnError) {
    // Of the server's own flags, only the heap's size suits a worker. Others, such as --inspect, would break it.
    const execArgv = process.execArgv.filter((flag) => /^--max[-_]old[-_]space[-_]size=/.test(flag));
    this.#child = fork(file, { execArgv, serialization: 'advanced', stdio: ['ignore', 'ignore', 'pipe', 'ipc'] });
    this.ended = new Promise((resolve) => {
      const end = (cause: string): void => {
        this.isAlive = false;
        this.#answer?.({ error: this.#failure(cause) });
        resolve();
      };
      this.#child.on('error', (error) => end(error.message));
      // Not 'close', which never comes after a disconnect.
      this.#child.on('exit', (code, signal) => end(signal ?? `exit code ${code}`));
    });
    this.#child.on('message', (message: FromWorker) => {
      if ('task' in message) onError(errorFrom(message.failure), message.task);
      else this.#answer?.(message);
    });
    this.#child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      this.#stderr = tail(this.#stderr + text, KEPT_ERROR_CHARACTERS);
    });
    // `process.env` is no plain object, and cannot be sent as it is.
    this.#send({ type: 'start', options: { ...options, env: { ...options.env } } });
  }

  /** Settles when the worker is free again, or gone. With `signal` aborted, that takes at most a moment. */
  async run(job: Job, signal: AbortSignal): Promise<Uint8Array> {
    let killing: NodeJS.Timeout | undefined;
    const cancel = (): void => {
      this.#send({ type: 'cancel' });
      killing = setTimeout(() => this.#kill(), GRACE_MS);
    };
    signal.addEventListener('abort', cancel);
    this.#stderr = '';
    const reply = await new Promise<Reply>((resolve) => {
      this.#answer = resolve;
      this.#send({ type: 'run', job });
    });
    this.#answer = undefined;
    signal.removeEventListener('abort', cancel);
    clearTimeout(killing);
    if ('result' in reply) return reply.result;
    signal.throwIfAborted();
    throw errorFrom(reply.error);
  }

  async stop(): Promise<void> {
    this.isAlive = false;
    if (this.#child.connected) this.#child.disconnect();
    const killing = setTimeout(() => this.#kill(), GRACE_MS);
    await this.ended;
    clearTimeout(killing);
  }

  #kill(): void {
    this.isAlive = false;
    this.#child.kill('SIGKILL');
  }

  #send(message: ToWorker): void {
    // A message is lost only to a process that has ended, and its exit is what gets reported.
    if (this.#child.connected) this.#child.send(message, () => undefined);
  }

  #failure(cause: string): ConferError {
    const lastWords = /^(?:FATAL ERROR|\w*Error)\b.*/m.exec(this.#stderr)?.[0];
    const hint = 'if it ran out of memory, ask for less at a time, or give the server a larger heap';
    return new ConferError('internal_error', `the worker for this request ended: ${lastWords ?? cause}`, { hint });
  }
}

function errorFrom(body: ErrorBody): ConferError {
  return new ConferError(body.code, body.message, body);
}
