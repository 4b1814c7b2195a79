/** What goes on between calls, and must be over before the store closes. */
export class Lifetime {
  readonly #finishers: (() => Promise<void>)[] = [];
  readonly #running = new Set<Promise<unknown>>();

  constructor(readonly onError: (error: unknown, task: string) => void) {}

  onClose(finish: () => Promise<void>): void {
    this.#finishers.push(finish);
  }

  /** Nobody waits for this work, so its failure is reported under the name of its task. */
  inBackground(task: string, work: () => Promise<void>): void {
    const running = work()
      .catch((error: unknown) => this.onError(error, task))
      .finally(() => this.#running.delete(running));
    this.#running.add(running);
  }

  /** Work in the background may open things again, so this goes on until nothing is left. */
  async end(): Promise<void> {
    while (this.#finishers.length + this.#running.size > 0) {
      // One thing that fails to close must not leave the others open.
      for (const finish of this.#finishers.splice(0))
        await finish().catch((error: unknown) => this.onError(error, 'closing'));
      await Promise.all(this.#running);
    }
  }
}
