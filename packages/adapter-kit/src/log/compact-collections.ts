// A 2 GB log has millions of records. Typed arrays hold their links in a fraction of what a Map of strings takes.

const PAGE_LENGTH = 4096;

export class IntList {
  readonly #pages: Int32Array[] = [];
  length = 0;

  push(value: number): number {
    if (this.length % PAGE_LENGTH === 0) this.#pages.push(new Int32Array(PAGE_LENGTH));
    (this.#pages.at(-1) as Int32Array)[this.length % PAGE_LENGTH] = value;
    return this.length++;
  }

  at(index: number): number | undefined {
    return index < this.length ? this.#pages[Math.floor(index / PAGE_LENGTH)]?.[index % PAGE_LENGTH] : undefined;
  }
}

/** A map from the hash of an id to a small integer. It grows one shard at a time, so it is never held twice. */
export class IdTable {
  readonly #shards = Array.from({ length: 16 }, () => new Shard());

  get(key: number): number | undefined {
    return this.#shards[key % 16]?.get(key);
  }

  set(key: number, value: number): void {
    this.#shards[key % 16]?.set(key, value);
  }
}

/** A hash table with open addressing, in which the key 0 marks a free slot. */
class Shard {
  #keys = new Float64Array(7);
  #values = new Int32Array(7);
  #size = 0;

  get(key: number): number | undefined {
    const slot = this.#slotOf(key);
    return this.#keys[slot] === key ? this.#values[slot] : undefined;
  }

  set(key: number, value: number): void {
    const slot = this.#slotOf(key);
    if (this.#keys[slot] === 0) this.#size++;
    this.#keys[slot] = key;
    this.#values[slot] = value;
    if (this.#size > this.#keys.length * 0.8) this.#grow();
  }

  #slotOf(key: number): number {
    const { length } = this.#keys;
    let slot = (key >>> 4) % length;
    while (this.#keys[slot] !== 0 && this.#keys[slot] !== key) slot = (slot + 1) % length;
    return slot;
  }

  #grow(): void {
    const keys = this.#keys;
    const values = this.#values;
    const length = Math.ceil(keys.length * (keys.length < PAGE_LENGTH ? 4 : 1.5));
    this.#keys = new Float64Array(length);
    this.#values = new Int32Array(length);
    this.#size = 0;
    keys.forEach((key, slot) => {
      if (key !== 0) this.set(key, values[slot] ?? 0);
    });
  }
}

/** A 52-bit hash that is never 0. */
export function hashText(text: string): number {
  let low = 0x811c9dc5;
  let high = 0x1b873593;
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    low = Math.imul(low ^ unit, 0x9e3779b1);
    low ^= low >>> 15;
    high = Math.imul(high + unit, 0x85ebca6b);
    high ^= high >>> 13;
  }
  return (high >>> 12) * 2 ** 32 + (low >>> 0) + 1;
}
