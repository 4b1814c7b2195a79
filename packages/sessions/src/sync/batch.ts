import type { Change, KeptNote, KeptState, Shelf, Store, StoredMessage } from '@confer/store';

/** Each batch is one commit: an interrupted sync loses at most this much work, and holds no more in memory. */
const BATCH_CHARACTERS = 2 * 1024 * 1024;
const ROW_CHARACTERS = 200;

/** Gathers the changes of many conversations, or of one long one, into writes of a bounded size. */
export class Batch<State, Note, M extends StoredMessage> {
  #changes: Change<State, Note, M>[] = [];
  #characters = 0;

  constructor(
    readonly shelf: Pick<Shelf<State, Note, M>, 'write'>,
    /** Told of the conversations that each write completed. */
    readonly written?: (changes: Change<State, Note, M>[]) => Promise<void>,
  ) {}

  async add(key: string, message: M, { inOneWrite = false } = {}): Promise<void> {
    const hasBegun = this.#changes.at(-1)?.key === key;
    if (this.#characters > BATCH_CHARACTERS && !(inOneWrite && hasBegun)) await this.flush();
    // A change is a run of consecutive messages.
    const previous = this.#changeOf(key).messages.at(-1);
    if (previous && previous.index !== message.index - 1) this.#changes.push({ key, messages: [] });
    this.#changeOf(key).messages.push(message);
    this.#characters += message.text.length + ROW_CHARACTERS;
  }

  end(key: string, state: State, note: Note | undefined): void {
    Object.assign(this.#changeOf(key), { state, note });
    this.#characters += ROW_CHARACTERS;
  }

  /** Forgets what is still unwritten of a conversation that could not be read to its end. */
  drop(key: string): void {
    this.#changes = this.#changes.filter((change) => change.key !== key);
  }

  async flush(): Promise<void> {
    const changes = this.#changes;
    [this.#changes, this.#characters] = [[], 0];
    await this.shelf.write(changes);
    await this.written?.(changes.filter(({ state }) => state));
  }

  #changeOf(key: string): Change<State, Note, M> {
    const last = this.#changes.at(-1);
    if (last?.key === key) return last;
    const change = { key, messages: [] };
    this.#changes.push(change);
    return change;
  }
}

/** Told of each kept copy once it is committed. */
export type OnKept = (key: string, state: KeptState) => void;

export function keptBatch(store: Store, onKept: OnKept): Batch<KeptState, KeptNote, StoredMessage> {
  return new Batch(store.kept, async (changes) => {
    for (const { key, state } of changes) if (state) onKept(key, state);
  });
}
