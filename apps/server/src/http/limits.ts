const MAX_KEYS = 10_000;
/** How many seconds' worth of requests may come at once. */
const BURST_SECONDS = 10;

export const DEFAULT_RATE = 200;
export const DEFAULT_WORKERS = 4;
export const DEFAULT_TIME_LIMIT_SECONDS = 120;
export const MAX_STREAMS_PER_CALLER = 100;

/** A token bucket for each key. */
export class RateLimit {
  readonly #buckets = new Map<string, { left: number; at: number }>();

  constructor(readonly perSecond: number) {}

  /** Counts a request, and says whether it is within the limit. */
  admits(key: string): boolean {
    const [now, full] = [performance.now(), this.perSecond * BURST_SECONDS];
    const bucket = this.#buckets.get(key) ?? { left: full, at: now };
    const left = Math.min(full, bucket.left + ((now - bucket.at) / 1000) * this.perSecond);
    this.#buckets.delete(key);
    this.#buckets.set(key, { left: left >= 1 ? left - 1 : left, at: now });
    if (this.#buckets.size > MAX_KEYS) this.#buckets.delete(this.#buckets.keys().next().value as string);
    return left >= 1;
  }
}
