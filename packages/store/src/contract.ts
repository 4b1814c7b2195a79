import type { Facts, Json, Message, Role } from '@confer/protocol';

/** Names a session in every part of a store. `origin` is `local`, or the machine that pushed it. */
export function sessionKey({ origin, kind, id }: { origin: string; kind: string; id: string }): string {
  return `${origin}:${kind}:${id}`;
}

export function parseSessionKey(key: string): { origin: string; kind: string; id: string } {
  const [origin = '', kind = '', ...id] = key.split(':');
  return { origin, kind, id: id.join(':') };
}

/** An adapter's facts, masked, with the name settled. */
export interface SessionFacts extends Omit<Facts, 'name' | 'title' | 'firstPrompt'> {
  name: string;
  /** False when the name is only the first prompt, shortened. */
  isTitled: boolean;
}

export interface CatalogEntry {
  key: string;
  /** The state of the source, and of its reader, that the facts describe. */
  revision: string;
  /** Null for a source that is no session. */
  facts: SessionFacts | null;
  checkpoint?: Json;
}

export interface StoredMessage extends Omit<Message, 'details'> {
  paths: string[];
  offset?: number;
  /** It ran or quotes one of Confer's own searches. */
  flagged?: boolean;
}

interface ConversationState {
  revision: string;
  total: number;
  characters: number;
}

export interface IndexState extends ConversationState {
  /** What the reads so far could not use. */
  losses?: { corrupt: number; oversized: number; gaps: string[] };
}

export interface KeptState extends ConversationState {
  facts: SessionFacts;
  /** The copy holds messages that a damaged source no longer gave. */
  exceedsSource?: boolean;
}

/** A run of consecutive messages that takes the place of those at the same indexes. */
export interface Change<State, M extends StoredMessage = StoredMessage> {
  key: string;
  messages: M[];
  /** Ends a conversation's changes: messages from `state.total` on are dropped. */
  state?: State;
  checkpoint?: Json;
}

export interface IndexedMessage extends StoredMessage {
  /** Lower-case letters and digits. `wordsContaining` and `postings` know them. */
  words: string[];
  /** Like words, but only `postings` knows them. */
  tags: string[];
}

export interface Posting {
  index: number;
  role: Role;
  flagged: boolean;
}

export interface Shelf<State, M extends StoredMessage = StoredMessage> {
  /** Of all conversations, or only of these. */
  states(keys?: readonly string[]): Promise<Map<string, State>>;
  /** Messages from `from` up to `to`, which must exist. To bound memory it may stop early, after at least one. */
  messages(key: string, from: number, to: number): Promise<StoredMessage[]>;
  /** All of the changes, or none. */
  write(changes: readonly Change<State, M>[]): Promise<void>;
  remove(keys: readonly string[]): Promise<void>;
}

/** Derived. A conversation has no state from its first change until the one that ends them. */
export interface SearchIndex extends Shelf<IndexState, IndexedMessage> {
  /** The checkpoint that was written with this revision, while that is still the latest. */
  checkpoint(key: string, revision: string): Promise<Json | undefined>;
  messagesAt(key: string, indexes: readonly number[]): Promise<StoredMessage[]>;
  /** Up to `limit` indexed words. Some may no longer be in any message. */
  wordsContaining(fragment: string, limit: number): Promise<string[]>;
  /** By session key, the messages that hold any of the words or tags, in order. */
  postings(words: readonly string[]): Promise<Map<string, Posting[]>>;
  /** Changes whenever messages are taken away, so that a reader can tell that its earlier answers are void. */
  generation(): Promise<number>;
}

/** What the user said about a session. */
export interface Mark {
  name?: string;
  archived?: boolean;
  /** The key of the session that was forgotten: its own, or the one that it was a sub-agent of. */
  forgottenWith?: string;
}

/**
 * Reading never needs write access. A write that cannot be made throws the code `unavailable`,
 * and derived data that is damaged or outdated throws `DerivedDataError`.
 */
export interface Store {
  /** Derived. */
  catalog: {
    entries(): Promise<Map<string, CatalogEntry>>;
    put(entries: readonly CatalogEntry[]): Promise<void>;
    remove(keys: readonly string[]): Promise<void>;
  };
  index: SearchIndex;
  /** Durable. A conversation keeps its last state until the next one is written. */
  kept: Shelf<KeptState>;
  /** Durable. */
  marks: {
    all(): Promise<Map<string, Mark>>;
    /** Merges fields into each mark; an undefined field is removed. */
    update(changes: ReadonlyMap<string, Mark>): Promise<void>;
  };
  /** Runs `body` while no other process does. It waits for as long as the other makes progress. */
  exclusively<T>(body: (waited: boolean) => Promise<T>): Promise<T>;
  /** Empties the catalog and the index or, where it cannot write, stops using them. */
  discardDerived(): Promise<void>;
  /** Makes sure that no trace of removed text is left in storage. */
  scrub(): Promise<void>;
  usage(): Promise<{ derivedBytes: number; durableBytes: number }>;
  close(): Promise<void>;
}

export class DerivedDataError extends Error {
  override readonly name = 'DerivedDataError';
}
