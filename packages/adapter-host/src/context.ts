import type { Adapter, Host } from '@confer/adapter-kit';
import type { Config } from '@confer/protocol';

/** Everything that the functions of this package know of the world. */
export interface Context {
  host: Host;
  cwd: string;
  conferHome: string;
  config: Pick<Config, 'adapters' | 'roots'>;
  adapters: readonly Adapter[];
  /** Stops npm. */
  signal?: AbortSignal;
  onProgress?(progress: { stage: string; milestone?: boolean }): void;
}
