import type { FoldedMessage } from '@confer/adapter-kit';
import type { SearchOutput, Session } from '@confer/protocol';
import type { Posting, Searchable } from '@confer/store';

/** The messages of each session, in order, by session key. */
export type Postings = Map<string, Posting[]>;

/** In an index that holds titles, a title counts as the message with this index. */
export const TITLE = -1;

/** The little that a search must know of every session that matches. */
export interface CorpusSession {
  key: string;
  /** Its name, unless that is only its first prompt. */
  title?: string;
  cwd?: string;
  updatedAt?: string;
  /** How many of its messages the index holds. */
  total: number;
}

/** An index may hold sessions that are out of scope, or out of date. */
export interface Index extends Omit<Searchable, 'postings'> {
  /**
   * The messages that hold any of the words. Without `keys`, a large index may decline words that are in too many
   * messages. With `keys`, it must answer for those sessions, and may for others.
   */
  postings(whole: readonly string[], part: readonly string[], keys?: readonly string[]): Promise<Postings | undefined>;
}

/** Which tool text a search wants. */
export interface ToolText {
  /** Whether this input or output could matter. The rest need be neither masked nor held. */
  concerns(text: string): boolean;
}

/**
 * The sessions that one search covers, with its scope and filters already applied. A search asks for sessions by
 * key, and for all of them only when the index cannot narrow its query.
 */
export interface Corpus {
  index: Index;
  /** Where the index cannot decide a query, only this many of the newest candidates are read. */
  maxSessionsRead?: number;
  /** Those of `keys` that are covered, or all that are. With a `limit`, the newest. */
  sessions(keys?: readonly string[], limit?: number): Promise<CorpusSession[]>;
  /** How many sessions are covered. */
  size(): Promise<number>;
  /** The sessions as results show them, in the same order. */
  present(keys: readonly string[]): Promise<Session[]>;
  /** Asked last, so that it can tell what went wrong on the way. */
  coverage(): Promise<Coverage>;
  /** Only where there is more to a session than the index holds. */
  originals?: Originals;
}

interface Originals {
  /** The covered sessions that the index is not current for. */
  unindexed: ReadonlySet<string>;
  /** The covered sessions' titles by key, since the index lacks them. */
  titles(): Promise<Map<string, string>>;
  /** A quick test for the sessions whose tool text may hold all of these fragments. It never misses one. */
  toolFilter(fragments: readonly string[]): Promise<(key: string) => Promise<boolean>>;
  /**
   * Gives `use` a session's messages. They may start in the middle: the index is then current for the earlier ones.
   * Undefined when the session cannot be read, which `coverage` will say.
   */
  read<T>(
    key: string,
    tools: ToolText | undefined,
    use: (messages: AsyncIterable<FoldedMessage>) => Promise<T>,
  ): Promise<T | undefined>;
  onProgress?(done: number, total: number): void;
}

interface Coverage extends Pick<SearchOutput, 'resolvedSessionId' | 'searchedSessions' | 'warnings'> {
  notSearched: Omit<SearchOutput['notSearched'], 'toolText'>;
}
