// A round looks at every agent's stores, which takes long where there are many sessions. So a watch makes one when the
// system reports a change in a folder that holds sessions. It also makes one now and then without a report, since
// network drives give none, and since only so many folders can be watched.
import { type FSWatcher, watch } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { attempt } from '@confer/host';

const INTERVAL_MS = 2000;
const MAX_INTERVAL_MS = 10_000;
/** Without a report, rounds take this share of the time. */
const IDLE_SHARE = 0.005;
const MAX_IDLE_MS = 120_000;
const MAX_FOLDERS = 2000;

export class Pace {
  readonly #watchers = new Map<string, FSWatcher>();
  #hasChanged = false;

  /** `folders` come most important first. */
  watch(folders: readonly string[]): void {
    const wanted = new Set(folders.slice(0, MAX_FOLDERS));
    for (const folder of this.#watchers.keys()) if (!wanted.has(folder)) this.#unwatch(folder);
    for (const folder of wanted) {
      if (this.#watchers.has(folder)) continue;
      const watcher = attempt(() => watch(folder, (_, name) => this.#noteChange(name)));
      if (!watcher) continue;
      watcher.on('error', () => this.#unwatch(folder));
      this.#watchers.set(folder, watcher);
      // It may have changed between the round's look at it and now.
      this.#hasChanged = true;
    }
  }

  /** Waits until the next round is due. After one that failed, that is as soon as after a change. */
  async wait(roundMs: number, hasFailed: boolean, signal: AbortSignal | undefined): Promise<void> {
    const latest = performance.now() + Math.min(MAX_IDLE_MS, roundMs / IDLE_SHARE);
    await setTimeout(Math.min(MAX_INTERVAL_MS, Math.max(INTERVAL_MS, roundMs * 3)), undefined, { signal });
    while (!hasFailed && !this.#hasChanged && performance.now() < latest) {
      await setTimeout(INTERVAL_MS / 4, undefined, { signal });
    }
    this.#hasChanged = false;
  }

  close(): void {
    this.watch([]);
  }

  #noteChange(file: string | null): void {
    // Merely reading an SQLite database touches its shared-memory file.
    if (!file?.endsWith('-shm')) this.#hasChanged = true;
  }

  #unwatch(folder: string): void {
    this.#watchers.get(folder)?.close();
    this.#watchers.delete(folder);
  }
}
