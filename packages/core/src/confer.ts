import { isAbsolute, join, resolve } from 'node:path';
import { type Adapter, type Host, hostPath } from '@confer/adapter-kit';
import {
  type Config,
  type Export,
  type ExportInput,
  type ReadInput,
  type Transcript,
  validate,
} from '@confer/protocol';
import type { Context, Progress } from '@confer/sessions';
import { openSqliteStore } from '@confer/store';
import { readConfig } from '@confer/store/config';
import type * as z from 'zod';
import { builtInAdapters } from './adapters.js';
import type { Operation } from './operation.js';
import { type OperationName, operations } from './registry.js';

export interface ConferOptions {
  /** The user's home, below which the agents keep their sessions. */
  home: string;
  /** The agents' directory overrides, `PATH` and `CONFER_HOME` are taken from here. Empty by default. */
  env?: Host['env'];
  /** What relative paths and `here` refer to. The home by default. */
  cwd?: string;
  now?: () => Date;
  /** In place of the built-in adapters. */
  adapters?: readonly Adapter[];
  /** Settings that override those in `config.json`. */
  config?: Partial<Config>;
  onProgress?: (progress: Progress) => void;
}

type Loaded<Name extends OperationName> = Awaited<ReturnType<(typeof operations)[Name]['load']>>;
type Method<Input, Output> = Record<never, never> extends Input ? (input?: Input) => Output : (input: Input) => Output;

export type Confer = {
  [Name in OperationName]: Method<z.input<Loaded<Name>['input']>, ReturnType<Loaded<Name>['run']>>;
} & {
  /** `readSession` for sessions of any size: the messages arrive one by one. */
  streamSession(input: ReadInput): Promise<Transcript>;
  exportSession(input: ExportInput): Promise<Export>;
  /** Closes the store's files. A later call opens them again. */
  close(): Promise<void>;
};

export function createConfer(options: ConferOptions): Confer {
  const { home, env = {}, cwd = home, now = () => new Date(), adapters = builtInAdapters, onProgress } = options;
  const host = { home, env };
  const conferHome = conferHomeOf(host, cwd);
  const store = openSqliteStore(conferHome);

  function newContext(): Context {
    let config: Config | undefined;
    return {
      host,
      cwd,
      conferHome,
      now,
      adapters,
      store,
      onProgress,
      // Read on first use, so that a broken file does not stop the operations that mend it.
      get config() {
        config ??= { ...readConfig(conferHome), ...options.config };
        return config;
      },
    };
  }

  async function call<Output>(
    loading: Promise<Omit<Operation<z.ZodType, Output>, 'output'>>,
    input: unknown,
  ): Promise<Output> {
    const operation = await loading;
    return operation.run(newContext(), validate(operation.input, input ?? {}));
  }

  const methods = Object.entries(operations).map(([name, { load }]) => [
    name,
    (input: unknown) => call<unknown>(load(), input),
  ]);
  const streams = () => import('./operations/read.js');
  return {
    ...Object.fromEntries(methods),
    streamSession: (input) =>
      call(
        streams().then(({ streamSession }) => streamSession),
        input,
      ),
    exportSession: (input) =>
      call(
        streams().then(({ exportSession }) => exportSession),
        input,
      ),
    close: () => store.close(),
  };
}

function conferHomeOf(host: Host, cwd: string): string {
  const { CONFER_HOME: named, XDG_DATA_HOME: dataHome = '' } = host.env;
  if (named?.trim()) return named.startsWith('~') ? (hostPath(host, 'CONFER_HOME') ?? named) : resolve(cwd, named);
  return join(isAbsolute(dataHome) ? dataHome : join(host.home, '.local', 'share'), 'confer');
}
