import type { Adapter, Host } from '@confer/adapter-kit';
import type { Config } from '@confer/protocol';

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
