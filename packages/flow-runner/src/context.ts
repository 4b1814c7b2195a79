import type { Host } from '@confer/host';
import type { Config } from '@confer/protocol';
import type { Journal } from '@confer/store';

/** Everything that the functions of this package know of the world. */
export interface FlowContext {
  host: Host;
  cwd: string;
  conferHome: string;
  now(): Date;
  config: Pick<Config, 'flows'>;
  shared: { journal: Journal };
  /** Stops a wait. */
  signal?: AbortSignal;
  onProgress?(progress: { stage: string; done?: number; total?: number; milestone?: boolean }): void;
  /** A remote caller, who reaches only their own sessions. */
  user?: string;
  /** Where a server has mounted `receive`. Without it, the receiver opens a port of its own. */
  receiverUrl?: string;
  /** For work that outlives the call: a context with the settings as they are then. */
  renew(): Promise<FlowContext>;
  /** Closing waits for this work. Its failure goes to `onError`. */
  inBackground(task: string, work: () => Promise<void>): void;
  /** Reports a failure that no caller of Confer is told of. */
  onError(error: unknown, task: string): void;
  /** Runs before the store closes. */
  onClose(finish: () => Promise<void>): void;
}

/** Makes a lookup for something that lasts as long as one store is in use. */
export function perStore<T>(create: () => T): (context: FlowContext) => T {
  const values = new WeakMap<Journal, T>();
  return ({ shared: { journal } }) => {
    const value = values.get(journal) ?? create();
    values.set(journal, value);
    return value;
  };
}
