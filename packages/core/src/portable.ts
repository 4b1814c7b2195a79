// A server runs costly operations in other processes, where it has to make the same Confer again. That is possible
// only for one that was made from plain data: a store, an adapter or a clock of the embedder's own cannot be sent.
import type { Host } from '@confer/adapter-kit';
import type { Config } from '@confer/protocol';

export interface PortableOptions {
  home: string;
  env: Host['env'];
  cwd?: string;
  config?: Partial<Config>;
  receiverUrl?: string;
}

// By method and not by Confer, so that a method that an embedder has wrapped or replaced is still called.
const optionsByMethod = new WeakMap<object, PortableOptions>();

export function markPortable(methods: readonly object[], options: PortableOptions): void {
  for (const method of methods) optionsByMethod.set(method, options);
}

/** The options with which `createConfer` gives an equal method, in any process. */
export function portableOptionsOf(method: object): PortableOptions | undefined {
  return optionsByMethod.get(method);
}
