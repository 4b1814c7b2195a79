import type { Adapter, Host } from '@confer/adapter-kit';
import type { Config, ReadInput, Transcript } from '@confer/protocol';
import { streamSession } from '@confer/sessions';
import type { Store } from '@confer/store';

/** What it takes to choose an agent and put a prompt to it. */
export interface AgentContext {
  host: Host;
  cwd: string;
  config: Pick<Config, 'ask'>;
  adapters: readonly Adapter[];
  /** Stops the agents. */
  signal?: AbortSignal;
  onProgress?(progress: { stage: string; done?: number; total?: number }): void;
}

/** What the functions of this package take. `createConfer` makes it for you. */
export interface AskContext extends AgentContext {
  /** Where the store lives, for messages. */
  conferHome: string;
  now(): Date;
  config: Config;
  store: Store;
  /** `store` by default. */
  shared?: Pick<Store, 'journal' | 'pushed' | 'tokens'>;
  /** Set when the call is an MCP tool's. */
  via?: 'mcp';
}

/** All of the context is passed on, since `createConfer` adds its choice of sessions to it. */
export function readTranscript(context: AskContext, input: ReadInput): Promise<Transcript> {
  return streamSession({ ...context, shared: context.shared ?? context.store }, input);
}
