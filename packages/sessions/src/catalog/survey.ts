import type { Adapter } from '@confer/adapter-kit';
import { messageOf } from '@confer/host';
import { ConferError } from '@confer/protocol';
import type { Mark } from '@confer/store';
import type { Context, LaunchedSession } from '../context.js';
import type { Described } from './describe.js';
import { type Discovery, discover, settingProblems } from './discovery.js';

/** One look at this machine. Each part is looked at when it is first needed, and only once. */
export class Survey {
  /** By session key. They spare a second read where the catalog cannot be saved, or must not hold a session. */
  readonly descriptions = new Map<string, Described>();
  readonly #discoveries = new Map<string, Promise<Discovery>>();
  readonly #warnings: string[];
  #marks: Promise<Map<string, Mark>> | undefined;
  #launched: Promise<LaunchedSession[]> | undefined;

  constructor(readonly context: Context) {
    if (context.visitor) {
      throw new ConferError('forbidden', "this token does not reach the serving machine's own sessions");
    }
    this.#warnings = settingProblems(context);
  }

  /** What went wrong in the parts that were looked at so far. */
  get warnings(): string[] {
    return [...this.#warnings];
  }

  hasDiscovered(kind: string): boolean {
    return this.#discoveries.has(kind);
  }

  discover(adapter: Adapter): Promise<Discovery> {
    const discovery = this.#discoveries.get(adapter.kind) ?? this.#discover(adapter);
    this.#discoveries.set(adapter.kind, discovery);
    return discovery;
  }

  marks(): Promise<Map<string, Mark>> {
    this.#marks ??= this.context.store.marks.all();
    return this.#marks;
  }

  launched(): Promise<LaunchedSession[]> {
    this.#launched ??= this.#loadLaunched();
    return this.#launched;
  }

  async #discover(adapter: Adapter): Promise<Discovery> {
    const discovery = await discover(this.context, adapter);
    for (const problem of discovery.problems) this.#warnings.push(`${adapter.kind}: ${problem}`);
    return discovery;
  }

  async #loadLaunched(): Promise<LaunchedSession[]> {
    try {
      return (await this.context.launched?.()) ?? [];
    } catch (error) {
      this.#warnings.push(`launched sessions show under their agents' ids: ${messageOf(error)}`);
      return [];
    }
  }
}
