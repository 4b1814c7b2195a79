// Every operation on sessions gets one source, and never asks what kind it is. `core` chooses it: this machine's
// sessions, those pushed to a store, those of a server, or two of these merged.
import type { FoldedMessage } from '@confer/adapter-kit';
import type {
  ContentOptions,
  Family,
  FindSessionInput,
  ListInput,
  ListOutput,
  SearchInput,
  SearchOutput,
  Session,
  UsageInput,
  UsageOutput,
} from '@confer/protocol';

/** A source serves one operation. It catches up on changes once, when it is first asked. */
export interface SessionSource {
  list(input: ListInput): Promise<ListOutput>;
  resolve(input: FindSessionInput): Promise<Resolution>;
  /** `session` is one that this source gave. */
  open(session: Session, options: ContentOptions): Promise<Conversation>;
  family(session: Session): Promise<Family>;
  search(input: SearchInput): Promise<SearchOutput>;
  usage(input: UsageInput): Promise<UsageOutput>;
}

/** This machine's sessions, with what it takes to tell them from their pushed copies. */
export interface LocalSource extends SessionSource {
  /** The ids of the sessions in these folders, without the excluded ones. */
  idsIn(folders: readonly string[]): Promise<string[]>;
  /** The ids here, forgotten ones too, that are most like these: for each, one that shares its start, if any does. */
  idsLike(ids: readonly string[]): Promise<string[]>;
}

/** What a reference could mean. */
export interface Resolution {
  /** All that match in the best tier, newest first. */
  matches: Session[];
  /** Where nothing matches: what was probably meant, closest first. */
  nearMisses: Session[];
  /** The reference is the id of a session that the user had Confer forget. */
  isForgotten?: boolean;
  /** Why some sessions that it might have meant could not be looked at. */
  warnings: string[];
}

/** A session's current messages, from wherever they are cheapest to get. */
export interface Conversation {
  /** The number of messages, where that is known without reading them all. */
  total?: number;
  /** A read that starts at 0 aside, there are at least this many. */
  atLeast: number;
  /** Starts at `from` or earlier. */
  messages(from: number): AsyncIterable<FoldedMessage>;
  /** Complete once the messages were read. */
  warnings(): string[];
}
