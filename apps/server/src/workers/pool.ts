// Workers are started as they are needed, and each takes one job at a time. So that one caller cannot shut the others
// out, no caller gets the last worker, and a free one goes to the waiting caller who has the fewest jobs running.
import { operations } from '@confer/core';
import type { PortableOptions } from '@confer/core/internal';
import { ConferError } from '@confer/protocol';
import { userOf } from '../http/guards.js';
import type { OnError } from '../http/log.js';
import type { Job } from './messages.js';
import { WorkerProcess } from './worker-process.js';

const MAX_WAITING = 1024;
const MAX_WAITING_PER_USER = 256;
const MAX_WAIT_SECONDS = 60;
/** All workers but one end after this long without a job. */
const IDLE_MS = 60_000;

export interface PoolOptions {
  file: string;
  confer: PortableOptions;
  size: number;
  /** How long one job may run, in seconds. */
  timeLimit: number;
  onError: OnError;
}

interface Waiter {
  user: string;
  start(): void;
  refuse(reason: unknown): void;
}

export class WorkerPool {
  readonly #workers = new Set<WorkerProcess>();
  readonly #idle = new Map<WorkerProcess, NodeJS.Timeout>();
  /** Oldest first. */
  readonly #waiting = new Set<Waiter>();
  readonly #running = new Set<Waiter>();
  #isClosed = false;

  constructor(readonly options: PoolOptions) {}

  /** Gives the result as JSON. `callerLeft` takes a job out of the queue, and stops one that only reads. */
  async run(job: Job, callerLeft: AbortSignal): Promise<Uint8Array> {
    const receivedAt = Date.now();
    const turn = await this.#waitForTurn(userOf(job.caller), callerLeft);
    const stop = new AbortController();
    const timer = setTimeout(() => stop.abort(this.#tooSlow(job)), this.options.timeLimit * 1000);
    // A write is left to finish: a deletion must go on to wipe what it deleted.
    const cancel = (): void => stop.abort(callerLeft.reason);
    if (operations[job.operation].needs !== 'write') callerLeft.addEventListener('abort', cancel);
    let worker: WorkerProcess | undefined;
    try {
      worker = this.#takeWorker();
      return await worker.run({ ...job, receivedAt }, stop.signal);
    } finally {
      clearTimeout(timer);
      callerLeft.removeEventListener('abort', cancel);
      if (worker?.isAlive) this.#rest(worker);
      this.#running.delete(turn);
      this.#startNext();
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    for (const waiter of this.#waiting) waiter.refuse(stopping());
    await Promise.all([...this.#workers].map((worker) => worker.stop()));
  }

  async #waitForTurn(user: string, callerLeft: AbortSignal): Promise<Waiter> {
    callerLeft.throwIfAborted();
    if (this.#waiting.size >= MAX_WAITING) throw busy(`${MAX_WAITING} requests are waiting for a worker`);
    if (countOf(this.#waiting, user) >= MAX_WAITING_PER_USER)
      throw busy(`${MAX_WAITING_PER_USER} of this user's requests are waiting for a worker`);

    return new Promise((resolve, reject) => {
      const onLeft = (): void => waiter.refuse(callerLeft.reason);
      const onLate = (): void => waiter.refuse(busy(`no worker was free for ${MAX_WAIT_SECONDS} s`));
      const timer = setTimeout(onLate, MAX_WAIT_SECONDS * 1000);
      const leaveQueue = (): void => {
        this.#waiting.delete(waiter);
        clearTimeout(timer);
        callerLeft.removeEventListener('abort', onLeft);
      };
      const waiter: Waiter = {
        user,
        start: () => {
          leaveQueue();
          this.#running.add(waiter);
          resolve(waiter);
        },
        refuse(reason) {
          leaveQueue();
          reject(reason);
        },
      };
      callerLeft.addEventListener('abort', onLeft);
      this.#waiting.add(waiter);
      this.#startNext();
    });
  }

  #startNext(): void {
    const { size } = this.options;
    if (this.#running.size >= size) return;
    let next: Waiter | undefined;
    // A user who already has this many jobs running must wait.
    let fewest = Math.max(1, size - 1);
    for (const waiter of this.#waiting) {
      const running = countOf(this.#running, waiter.user);
      if (running >= fewest) continue;
      next = waiter;
      fewest = running;
    }
    next?.start();
  }

  /** The one that worked last, so that the others can run out their idle time. */
  #takeWorker(): WorkerProcess {
    if (this.#isClosed) throw stopping();
    const rested = [...this.#idle.keys()].findLast(({ isAlive }) => isAlive);
    if (rested) {
      this.#wake(rested);
      return rested;
    }
    const worker = new WorkerProcess(this.options.file, this.options.confer, this.options.onError);
    this.#workers.add(worker);
    void worker.ended.then(() => {
      this.#wake(worker);
      this.#workers.delete(worker);
    });
    return worker;
  }

  #rest(worker: WorkerProcess): void {
    const retire = (): void => {
      const hasCompany = [...this.#workers].some((other) => other !== worker && other.isAlive);
      if (hasCompany) void worker.stop();
    };
    this.#idle.set(worker, setTimeout(retire, IDLE_MS).unref());
  }

  #wake(worker: WorkerProcess): void {
    clearTimeout(this.#idle.get(worker));
    this.#idle.delete(worker);
  }

  #tooSlow({ operation }: Job): ConferError {
    const hint =
      'ask for less at a time. After a first search of a large history, ask again: the index goes on from there';
    return new ConferError('timeout', `${operation} took over ${this.options.timeLimit} s`, { hint });
  }
}

function countOf(waiters: Set<Waiter>, user: string): number {
  return [...waiters].filter((waiter) => waiter.user === user).length;
}

function busy(message: string): ConferError {
  return new ConferError('unavailable', message, { hint: 'wait a moment, and try again' });
}

function stopping(): ConferError {
  return new ConferError('unavailable', 'the server is stopping');
}
