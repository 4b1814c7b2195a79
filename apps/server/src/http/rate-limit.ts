import QuickLRU from 'quick-lru';

const MAX_KEYS = 10_000;
/** How many seconds' worth of requests may come at once. */
const BURST_SECONDS = 10;

/** A token bucket for each key. */
export class RateLimit {
  readonly #buckets = new QuickLRU<string, { left: number; at: number }>({ maxSize: MAX_KEYS });

  constructor(readonly perSecond: number) {}

  /** Counts a request, and says whether it is within the limit. */
  admits(key: string): boolean {
    const now = performance.now();
    const full = this.perSecond * BURST_SECONDS;
    const bucket = this.#buckets.get(key) ?? { left: full, at: now };
    const left = Math.min(full, bucket.left + ((now - bucket.at) / 1000) * this.perSecond);
    this.#buckets.set(key, { left: left >= 1 ? left - 1 : left, at: now });
    return left >= 1;
  }
}
