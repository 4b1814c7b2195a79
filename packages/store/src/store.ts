import type { Json } from '@confer/protocol';
import type { CatalogEntry, KeptNote, KeptState, Mark, SearchIndex, Shelf, Upkeep } from './contract.js';
import type { Journal } from './journal.js';
import type { Listing } from './listing.js';
import type { PushedSessions, Tokens } from './pushed.js';

/**
 * Reading never needs write access. A write that cannot be made throws the code `unavailable`,
 * and derived data that is damaged or outdated throws `DerivedDataError`.
 */
export interface Store {
  /** Derived. */
  catalog: {
    /** All entries or, as a store may take it, only those with these keys. */
    entries(keys?: readonly string[]): Promise<Map<string, CatalogEntry>>;
    /** The checkpoints that were put with these entries. */
    checkpoints(keys: readonly string[]): Promise<Map<string, Json>>;
    put(entries: readonly (CatalogEntry & { checkpoint?: Json })[]): Promise<void>;
    remove(keys: readonly string[]): Promise<void>;
  };
  /** Without it, each operation works the list of sessions out from the catalog. */
  listing?: Listing;
  index: SearchIndex;
  /** Durable. A conversation keeps its last state until the next one is written. */
  kept: Shelf<KeptState, KeptNote>;
  /** Durable. */
  marks: {
    all(): Promise<Map<string, Mark>>;
    /** Merges fields into each mark; an undefined field is removed. */
    update(changes: ReadonlyMap<string, Mark>): Promise<void>;
  };
  journal: Journal;
  /** The `CONFER_HOME` that it lies in, where it is that of the commands. */
  home?: string;
  pushed: PushedSessions;
  tokens: Tokens;
  upkeep?: Upkeep;
  /** Runs `body` while no other process does. It waits for as long as the other makes progress. */
  exclusively<T>(body: (waited: boolean) => Promise<T>): Promise<T>;
  /** Empties the catalog and the index or, where it cannot write, stops using them. */
  discardDerived(): Promise<void>;
  /** Makes sure that no trace of removed text is left in storage. */
  scrub(): Promise<void>;
  usage(): Promise<{ derivedBytes: number; durableBytes: number }>;
  close(): Promise<void>;
}
