import type { Adapter, Host } from '@confer/adapter-kit';
import { failedWith } from '@confer/host';
import type { Config } from '@confer/protocol';
import { DerivedDataError, type Store, type Token } from '@confer/store';
import type { LocalSource, SessionSource } from './source.js';

/** The holder of a created token, who sees only pushed sessions. */
export type Visitor = Pick<Token, 'user' | 'access' | 'place'>;

/** The user that the start-up token stands for. */
export const OPERATOR = 'operator';

export interface Progress {
  stage: string;
  done?: number;
  total?: number;
  /** Worth a line that stays, also where there is no terminal. */
  milestone?: boolean;
}

export interface LaunchedSession {
  id: string;
  kind: string;
  name: string;
  createdAt: string;
  parentId?: string;
  nativeId?: string;
  cwd?: string;
}

/** Everything that the functions of this package know of the world. */
export interface Context {
  host: Host;
  cwd: string;
  /** Where the store lives, for messages. */
  conferHome: string;
  now(): Date;
  config: Config;
  adapters: readonly Adapter[];
  /** Why some third-party adapters are not among them. */
  adapterProblems?: readonly string[];
  store: Store;
  /** What several machines can share. It is `store`, unless there is a database server. */
  shared: Pick<Store, 'journal' | 'pushed' | 'tokens'>;
  /** The sessions that this caller sees. By default those of `local`, which is not called for one who sees none of them. */
  chooseSource?(local: () => LocalSource): Promise<SessionSource>;
  /** The caller is on another machine, so no path that it names is looked at. */
  isRemote?: boolean;
  /** Set when the call is an MCP tool's. */
  via?: 'mcp';
  /** When a server received the request, in epoch milliseconds. */
  receivedAt?: number;
  visitor?: Visitor;
  /** A script that calls `serveReads` with the adapters of these kinds. */
  worker?: { file: string; kinds: readonly string[] };
  /** The sessions that Confer itself started. */
  launched?(): Promise<LaunchedSession[]>;
  /** The command line that runs `confer`, for starting a supervisor and for its members. */
  launcher?: readonly string[];
  /** Stops an operation that waits for other programs. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
  /** Reports a failure that no caller is told of. */
  onError?(error: unknown, task: string): void;
}

/** Runs an operation, and again on a clean slate if it finds the catalog or the index damaged or outdated. */
export async function withRepair<T>({ store }: Context, operation: () => Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await operation();
    } catch (error) {
      if (!(error instanceof DerivedDataError) || attempt === 3) throw error;
      // Once is allowed for: another command may have been rewriting the very conversation that was read.
      if (attempt === 2) await store.discardDerived();
    }
  }
}

/** Saving only makes the next command faster, so a home that cannot be written is no failure. */
export function ignoreUnavailable(error: unknown): undefined {
  if (!failedWith(error, 'unavailable')) throw error;
  return undefined;
}
