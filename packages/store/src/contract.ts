import type { Facts, Json, Message, Role, SavedUsage } from '@confer/protocol';

/** Names a session in every part of a store. `origin` is `local`, or the machine that pushed it. */
export function sessionKey({ origin, kind, id }: { origin: string; kind: string; id: string }): string {
  return `${origin}:${kind}:${id}`;
}

export function parseSessionKey(key: string): { origin: string; kind: string; id: string } {
  const first = key.indexOf(':');
  const second = key.indexOf(':', first + 1);
  return { origin: key.slice(0, first), kind: key.slice(first + 1, second), id: key.slice(second + 1) };
}

/** An adapter's facts, masked, with the name settled. */
export interface SessionFacts extends Omit<Facts, 'name' | 'title' | 'firstPrompt' | 'parent'> {
  parent?: { id?: string; relation: 'fork' | 'subagent' | 'spawned' };
  name: string;
  /** False when the name is only the first prompt, shortened. */
  isTitled: boolean;
  continuedFromId?: string;
  /** The main checkout of the repository that its directory is, or was, a worktree of. */
  worktreeOf?: string;
}

export interface CatalogEntry {
  key: string;
  /** The state of the source, and of its reader, that the facts describe. */
  revision: string;
  /** Null for a source that is no session. */
  facts: SessionFacts | null;
}

export interface StoredMessage extends Readonly<Omit<Message, 'details'>> {
  paths: string[];
  changedPaths?: string[];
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
  /** Names the state of the kept copy that was merged into these messages. */
  basedOn?: string;
  /** Some of the messages come from the kept copy alone. */
  exceedsSource?: boolean;
}

export interface KeptState extends ConversationState {
  /** The copy holds messages that the source no longer gives. */
  exceedsSource?: boolean;
  /** The version of the masking rules that its text has been through. */
  masking?: number;
}

/** A run of consecutive messages that takes the place of those at the same indexes. */
export interface Change<State, Note, M extends StoredMessage = StoredMessage> {
  key: string;
  messages: M[];
  /** Ends a conversation's changes: messages from `state.total` on are dropped. */
  state?: State;
  /** Goes with the state, and is only fetched when asked for. */
  note?: Note;
}

export interface IndexedMessage extends StoredMessage {
  /** Runs of lower-case letters and digits, with spaces between them. */
  words: string;
  /** Like words, but only `tagged` knows them. */
  tags: string[];
}

/** Where the read that gave an indexed conversation stopped, and the model calls up to there. */
export interface Bookmark {
  revision: string;
  /** Null where a later read must start from the top. */
  checkpoint: Json;
  usage?: SavedUsage;
}

/** What is kept of a session besides its messages. */
export interface KeptNote extends SessionFacts {
  usage?: SavedUsage;
}

export interface Posting {
  index: number;
  role: Role;
  flagged: boolean;
  /** It holds one of the words that were asked for as `whole`. */
  whole: boolean;
}

export interface Shelf<State, Note, M extends StoredMessage = StoredMessage> {
  /** Of all conversations, or only of these. With `onDamaged`, a damaged record is left out and fails no other. */
  states(keys?: readonly string[], onDamaged?: (key: string) => void): Promise<Map<string, State>>;
  /** The notes that were written with the current states of these conversations. */
  notes(keys: readonly string[], onDamaged?: (key: string) => void): Promise<Map<string, Note>>;
  /** Messages from `from` up to `to`, which must exist. To bound memory it may stop early, after at least one. */
  messages(key: string, from: number, to: number): Promise<StoredMessage[]>;
  /** All of the changes, or none. */
  write(changes: readonly Change<State, Note, M>[]): Promise<void>;
  remove(keys: readonly string[]): Promise<void>;
}

/** Derived. A conversation has no state from its first change until the one that ends them. */
export interface SearchIndex extends Shelf<IndexState, Bookmark, IndexedMessage> {
  messagesAt(key: string, indexes: readonly number[]): Promise<StoredMessage[]>;
  /** Up to `limit` indexed words. Some may no longer be in any message. */
  wordsContaining(fragment: string, limit: number): Promise<string[]>;
  /** By session key, the messages that hold any of the words, in order. */
  postings(whole: readonly string[], part: readonly string[]): Promise<Map<string, Posting[]>>;
  tagged(tag: string): Promise<Map<string, Posting[]>>;
  /** As for pushed sessions. With these two, a search need not look up a common word in all sessions. */
  areCommon?(words: readonly string[], messages: number): Promise<boolean>;
  postingsIn?(
    keys: readonly string[],
    whole: readonly string[],
    part: readonly string[],
  ): Promise<Map<string, Posting[]>>;
  /** Changes whenever messages are taken away, so that a reader can tell that its earlier answers are void. */
  generation(): Promise<number>;
  /** After large writes, answers are right but slow until `settle` has run. */
  isSettled(): Promise<boolean>;
  settle(): Promise<void>;
}

/** What the user said about a session. */
export interface Mark {
  name?: string;
  archived?: boolean;
  /** The key of the session that was forgotten: its own, or the one that it was a sub-agent of. */
  forgottenWith?: string;
}

/** What a check of the durable data found. */
export interface Damage {
  /** Where it is, and what is wrong there. */
  message: string;
  /** Damage to the kept conversations can be mended from the index and the originals. */
  isInKept: boolean;
  /** The kept conversation that it is in, when it is in only one. */
  key?: string;
}

/** For a store whose records can go bad one by one. */
export interface Upkeep {
  /** Reads all durable data, and changes none of it. */
  verify(): Promise<Damage[]>;
  /** The messages of a kept conversation that can still be read, in order. */
  salvage(key: string): Promise<StoredMessage[]>;
  /** Moves what can be read of the kept conversations to a new file. It gives the place of the old one. */
  rebuildKept(): Promise<string>;
}

export class DerivedDataError extends Error {
  override readonly name = 'DerivedDataError';
}
