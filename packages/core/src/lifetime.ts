/** What goes on between calls, and must be over before the store closes. */
export class Lifetime {
  readonly #finishers: (() => Promise<void>)[] = [];
  readonly #running = new Set<Promise<unknown>>();

  onClose(finish: () => Promise<void>): void {
    this.#finishers.push(finish);
  }

  inBackground(work: () => Promise<void>): void {
    const running = work()
      .catch(() => undefined)
      .finally(() => this.#running.delete(running));
    this.#running.add(running);
  }

  /** Work in the background may open things again, so this goes on until nothing is left. */
  async end(): Promise<void> {
    while (this.#finishers.length + this.#running.size > 0) {
      for (const finish of this.#finishers.splice(0)) await finish();
      await Promise.all(this.#running);
    }
  }
}
