// A limit on each body does not bound a hundred bodies at once. So requests also share a budget of memory:
// each reserves what it holds, as the bytes arrive, and gives it back when it is over.
import { ConferError } from '@confer/protocol';

/** Requests up to this size have some room of their own, so that a few large ones cannot shut them out. */
export const SMALL_REQUEST_BYTES = 64 * 1024;
const ROOM_FOR_SMALL_REQUESTS = 1.25;

export interface MemoryBudget {
  readonly limit: number;
  used: number;
}

export class BudgetFull extends ConferError {
  constructor() {
    super('unavailable', 'too many large requests are in progress', { hint: 'wait a moment, and try again' });
  }
}

export class BrokenBody extends ConferError {
  constructor(cause: unknown) {
    super('validation_error', 'the body broke off before its end', { cause });
  }
}

/** What one request holds of some budgets. */
export class Reservation {
  #bytes = 0;
  #isReleased = false;

  constructor(readonly budgets: readonly MemoryBudget[]) {}

  /** Throws where a budget has no room. A request that is alone always fits, since waiting would not help it. */
  add(bytes: number): void {
    if (this.#isReleased) return;
    const room = this.#bytes + bytes <= SMALL_REQUEST_BYTES ? ROOM_FOR_SMALL_REQUESTS : 1;
    const isFull = ({ used, limit }: MemoryBudget): boolean => used > this.#bytes && used + bytes > limit * room;
    if (this.budgets.some(isFull)) throw new BudgetFull();
    this.#bytes += bytes;
    for (const budget of this.budgets) budget.used += bytes;
  }

  release(): void {
    for (const budget of this.budgets) budget.used -= this.#bytes;
    this.#bytes = 0;
    this.#isReleased = true;
  }
}

/** A request's body, or undefined as soon as it is past the limit. */
export async function readBody(request: Request, limit: number, reservation: Reservation): Promise<Buffer | undefined> {
  if (Number(request.headers.get('content-length')) > limit) return undefined;
  // Chunks are copied and not kept, since a sender can make each of them one byte long.
  let body = Buffer.alloc(0);
  let length = 0;
  try {
    // Cancelling the stream would close the connection before the refusal is written.
    for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
      const needed = length + chunk.length;
      if (needed > limit) return undefined;
      if (needed > body.length) {
        const capacity = Math.min(limit, Math.max(needed, body.length * 2));
        reservation.add(capacity - body.length);
        body = Buffer.concat([body], capacity);
      }
      body.set(chunk, length);
      length = needed;
    }
  } catch (cause) {
    if (ConferError.is(cause)) throw cause;
    throw new BrokenBody(cause);
  }
  return body.subarray(0, length);
}
