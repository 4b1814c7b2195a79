import type { Store } from '../store.js';
import { TESTS } from './local.js';
import { SHARING_TESTS } from './sharing.js';

export interface StoreTest {
  name: string;
  run(): Promise<void>;
}

/** Makes empty storage, and gives a function that opens one more store on it each time it is called. */
export type StoreFactory = () => Promise<() => Store> | (() => Store);

/** What every store must do, for any test runner: `for (const { name, run } of storeTests(factory)) test(name, run)`. */
export function storeTests(factory: StoreFactory): StoreTest[] {
  return Object.entries({ ...TESTS, ...SHARING_TESTS }).map(([name, body]) => ({
    name,
    async run() {
      const open = await factory();
      const stores = [open(), open()] as const;
      try {
        await body(...stores);
      } finally {
        for (const store of stores) await store.close();
      }
    },
  }));
}
