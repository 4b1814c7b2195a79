import { createHash } from 'node:crypto';

/** A cancellation overtakes its call by moments, so the latest few are enough. */
const MAX_REMEMBERED = 10_000;

export interface CallName {
  /** Stands for the token. Nobody else's calls can be named. */
  callerKey: string;
  /** Tells apart the clients that share a token, since each numbers its requests from the start. */
  sessionId: string | undefined;
  requestId: string | number;
}

/** The tool calls in progress over HTTP, so that a later request can cancel one. */
export class RunningCalls {
  readonly #running = new Map<string, Set<() => void>>();
  /** Cancellations that found no call. They travel on another connection, and can arrive first. */
  readonly #early = new Set<string>();

  /** Runs `work`, and calls `stop` if it is cancelled meanwhile, or has been already. */
  async run<T>(name: CallName, stop: () => void, work: () => Promise<T>): Promise<T> {
    const key = keyOf(name);
    if (this.#early.delete(key)) stop();
    const stops = this.#running.get(key) ?? new Set();
    this.#running.set(key, stops.add(stop));
    try {
      return await work();
    } finally {
      stops.delete(stop);
      if (stops.size === 0) this.#running.delete(key);
    }
  }

  cancel(name: CallName): void {
    const key = keyOf(name);
    const stops = this.#running.get(key);
    for (const stop of stops ?? []) stop();
    // Only within a session is a request's id never used again.
    if (stops || name.sessionId === undefined) return;
    this.#early.add(key);
    const [oldest = ''] = this.#early;
    if (this.#early.size > MAX_REMEMBERED) this.#early.delete(oldest);
  }
}

/** A digest, because the client chooses the ids and their length. */
function keyOf({ callerKey, sessionId, requestId }: CallName): string {
  return createHash('sha256')
    .update(JSON.stringify([callerKey, sessionId, requestId]))
    .digest('base64');
}
