import type { ExtraFacts, SavedUsage, SessionSettings } from '@confer/protocol';
import type { IndexedMessage, Posting, SearchIndex } from './contract.js';

/** A conversation that a machine has sent. */
export interface PushedSession extends ExtraFacts {
  key: string;
  owner: string;
  /** Names the user's home on one machine. `machine` is only its label. */
  origin: string;
  machine: string;
  kind: string;
  id: string;
  nativeId?: string;
  name: string;
  /** The name as references are compared with it. */
  foldedName: string;
  isTitled: boolean;
  archived: boolean;
  cwd?: string;
  /** Its git remote, as host/path. */
  repository?: string;
  parent?: { id?: string; relation: 'fork' | 'subagent' | 'spawned' };
  createdAt?: string;
  updatedAt?: string;
  settings?: SessionSettings;
  total: number;
  /** The sender's own marks of what it has sent: of the source, of all messages, and of all but the last. */
  revision: string;
  digest: string;
  priorDigest: string;
  /** The version of the masking rules that its text has been through. */
  masking?: number;
  /** Only its identity is left. Its own machine has `withdrawn` it, or someone else has `deleted` it. */
  removed?: 'withdrawn' | 'deleted';
}

/** A session is in it when it is in one of the repositories, or at or below one of the folders. */
export interface Place {
  repositories: string[];
  folders: string[];
}

/** Every condition that is given must hold. */
export interface PushedFilter {
  keys?: readonly string[];
  owner?: string;
  origin?: string;
  kinds?: readonly string[];
  places?: readonly Place[];
  /** A part of its directory's path, with `/` between the names and at the end. */
  folderPart?: string;
  since?: string;
  until?: string;
  archived?: boolean;
  subagent?: boolean;
  /** Its own id or its agent's. */
  ids?: readonly string[];
  idPrefix?: string;
  foldedName?: string;
  namePart?: string;
  parentIds?: readonly string[];
  except?: { origin: string; ids: readonly string[] };
  withRemoved?: boolean;
  /** Written since the store had this version. */
  afterVersion?: number;
}

export interface PushedChange {
  /** As it is afterwards: messages from `total` on are dropped. */
  session: PushedSession;
  /** The digest that it must have now, or null if it must have none. Undefined for any. */
  base?: string | null;
  messages: IndexedMessage[];
  /** The words of its name, which `postings` gives under `NAME_KEY` plus its key. */
  nameWords: string;
  /** All of its model calls, in place of the earlier ones. */
  usage?: SavedUsage;
}

export const NAME_KEY = 'name ';

/** What a search needs of an index. */
export type Searchable = Pick<SearchIndex, 'messages' | 'messagesAt' | 'wordsContaining' | 'postings' | 'tagged'>;

/** Durable. Nothing here loads all sessions, so that there can be very many. */
export interface PushedSessions extends Searchable {
  /** Newest first or, with `afterVersion`, in the order of writing. */
  find(
    filter: PushedFilter,
    page?: { offset?: number; limit?: number },
  ): Promise<(PushedSession & { version: number })[]>;
  count(filter: PushedFilter): Promise<number>;
  /** Whether these words, each counted by itself, are in more than so many messages. It stops counting there. */
  areCommon(words: readonly string[], messages: number): Promise<boolean>;
  /** `postings`, of these sessions alone. */
  postingsIn(
    keys: readonly string[],
    whole: readonly string[],
    part: readonly string[],
  ): Promise<Map<string, Posting[]>>;
  /** By key, the model calls of those of these sessions that have any. */
  usage?(keys: readonly string[]): Promise<Map<string, SavedUsage>>;
  /** The ids that sort just before and just after each of these. */
  neighbours(ids: readonly string[]): Promise<string[]>;
  /** Takes changes to distinct sessions, makes each whose `base` holds, whole, and says which those were. */
  write(changes: readonly PushedChange[]): Promise<boolean[]>;
  /** Rises with every write. */
  version(): Promise<number>;
  /** Makes sure that no trace of replaced text is left in storage. */
  scrub?(): Promise<void>;
}

export interface Token {
  id: string;
  /** SHA-256 of the secret, which is never stored. */
  hash: string;
  user: string;
  access: 'read' | 'write';
  /** Undefined for all projects. */
  place?: Place;
  createdAt: string;
  revokedAt?: string;
}

/** Durable. */
export interface Tokens {
  /** Adds it, or replaces the one with its hash. */
  put(token: Token): Promise<void>;
  withHash(hash: string): Promise<Token | undefined>;
  all(): Promise<Token[]>;
}
