// The listing has one row for each of this machine's sessions, as a list shows it: what its agent saved, with the
// user's marks and Confer's own records laid over that. It is derived, and lies beside the index.
import type { UsageOutput } from '@confer/protocol';
import type { SessionFacts } from './contract.js';
import type { PushedFilter } from './pushed.js';

export interface ListedSession {
  key: string;
  kind: string;
  id: string;
  nativeId?: string;
  /** With the name and the archive state that the user has set. */
  facts: SessionFacts;
  /** The name as references are compared with it. */
  foldedName: string;
  /** Where its agent's record was last seen. */
  path?: string;
  /** Only the kept copy is left. */
  isKeptOnly?: boolean;
  /** Its directory is in the `exclude` setting. */
  isExcluded?: boolean;
  /** It is excluded, so its name and its directory were left out. */
  isRedacted?: boolean;
  /** The name that was left out is more than a first prompt. */
  hasTitle?: boolean;
}

export interface ListingRow {
  key: string;
  /** The state of the source that the row was made from. Empty where there is no source. */
  revision: string;
  /** Undefined for a source that is not listed, as it is no session or was forgotten. */
  session?: ListedSession;
}

/** Every condition that is given must hold. */
export interface ListingFilter
  extends Omit<PushedFilter, 'owner' | 'origin' | 'except' | 'withRemoved' | 'afterVersion'> {
  /** Its directory is one of these, as `folders` gives them. */
  folders?: readonly string[];
  exceptKeys?: readonly string[];
  continuedFromId?: string;
  isKeptOnly?: boolean;
  isExcluded?: boolean;
  isUnreadable?: boolean;
}

/** The little that ranking needs of a session. It is many times cheaper to get than the whole. */
export interface SessionOutline {
  key: string;
  /** Its name, unless that is only its first prompt. */
  title?: string;
  cwd?: string;
  updatedAt?: string;
  /** How many of its messages the index holds, where the listing can tell. */
  total?: number;
}

export interface ListingQueries {
  /** Newest first. */
  find(filter: ListingFilter, page?: { offset?: number; limit?: number }): Promise<ListedSession[]>;
  count(filter: ListingFilter): Promise<number>;
  /** In no order. */
  outlines(filter: ListingFilter): Promise<SessionOutline[]>;
  /** The directories that sessions are in, each once, and with `/` at the end. */
  folders(): Promise<string[]>;
  /** By key, the names that are more than a first prompt. */
  titles(filter: ListingFilter): Promise<Map<string, string>>;
  /** The ids, agents' own too, that start with one of these. An id is there once for each session that has it. */
  idsStartingWith(starts: readonly string[]): Promise<{ key: string; id: string }[]>;
}

/** What each part of an agent's stores looked like. */
export type Stamps = Record<string, string>;

export interface ListingState {
  /** Stands for all that the rows were made from, apart from their sources. */
  basis: string;
  /** By agent: what its stores looked like when its rows were last made current. */
  stamps: Record<string, Stamps>;
  /** Rises whenever all rows are replaced. */
  edition: number;
  /** A sync has looked at everything since, so that the next need look only at the pending rows. */
  isSynced: boolean;
}

export interface SyncResult {
  edition: number;
  /** The basis after the sync's own writes. */
  basis: string;
  isSynced: boolean;
  /** These rows stop being pending, unless they have another revision by now. */
  done: readonly Pick<ListingRow, 'key' | 'revision'>[];
  pending: readonly string[];
}

/** Derived. A row is pending from any change to it, or to its conversation in the index, until a sync reports it done. */
export interface Listing extends ListingQueries {
  /** Undefined until the rows were first written. */
  state(): Promise<ListingState | undefined>;
  /** Differs after any write to the kept conversations. */
  keptStamp(): Promise<string>;
  /** By key, the revisions of one agent's rows that have a source: all, or those whose key ends in one of these characters. */
  revisions(kind: string, endings?: readonly string[]): Promise<Map<string, string>>;
  pendingKeys(): Promise<string[]>;
  /** Leaves these rows and no others. */
  replace(rows: readonly ListingRow[], state: Pick<ListingState, 'basis' | 'stamps'>): Promise<ListingState>;
  /** Writes these rows and stamps if the listing still has this basis, and says whether it did. */
  update(rows: readonly ListingRow[], state: Pick<ListingState, 'basis' | 'stamps'>): Promise<boolean>;
  /** Does nothing if the listing has another edition by now. */
  recordSync(result: SyncResult): Promise<void>;
  /** The latest few usage reports. `replace` and `update` drop them all. */
  reports?: {
    find(question: string): Promise<UsageOutput | undefined>;
    /** Does nothing if the listing has left the state that the report was made from. */
    save(question: string, report: UsageOutput, state: Pick<ListingState, 'edition' | 'stamps'>): Promise<void>;
  };
}
