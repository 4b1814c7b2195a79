import { existsSync } from 'node:fs';
import { isAbsolute, join, resolve } from 'node:path';
import { type Adapter, type Host, hostPath } from '@confer/adapter-kit';
import { failedWith, validate, valueAt } from '@confer/host';
import { readConfig } from '@confer/host/settings';
import { ConferError, type Config, type SpawnInput } from '@confer/protocol';
import type { Progress, Visitor } from '@confer/sessions';
import { openSqliteStore, type Store } from '@confer/store';
import { type RemoteCaller, remoteInput } from './access.js';
import { builtInAdapters } from './adapters.js';
import type { Context } from './context.js';
import { Lifetime } from './lifetime.js';
import { mcpInput } from './mcp-input.js';
import { type OperationName, operations, type Run } from './operations.js';
import { markPortable } from './portable.js';
import { chooseSource } from './source.js';
import { assertCanSpawn } from './spawn-options.js';
import { thirdPartyLoader, withThirdParty } from './third-party.js';

const teamChecks = () => import('./team-checks.js');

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
  /** In place of the SQLite store in `CONFER_HOME`. */
  store?: Store;
  /** Settings that override those in `config.json`. */
  config?: Partial<Config>;
  onProgress?: (progress: Progress) => void;
  /** Told of a failure that no call can throw, as in the flow receiver or auto-advance. A process warning by default. */
  onError?: (error: ConferError, task: string) => void;
  /** The command line that runs the `confer` CLI. Spawning needs it, to start a supervisor. */
  launcher?: readonly string[];
  /** The URL at which a server passes requests on to `receive`. Without it, flows open a port of their own. */
  receiverUrl?: string;
  /** For a short-lived caller that has checked its inputs: they skip the schemas, which are slow to load. */
  trustInput?: boolean;
}

export interface CallOptions {
  /** Stops an operation that waits for other programs, and ends those programs. */
  signal?: AbortSignal;
  /** Set by a server. Only remote operations can then be called, and only as far as this caller may. */
  caller?: RemoteCaller;
  /** Set by an MCP server. The `mcp.*` settings then apply. */
  via?: 'mcp';
  /**
   * Set by a server that queues requests: when this one came in, in epoch milliseconds. Those that waited together
   * share one look at the agents' files.
   */
  receivedAt?: number;
}

type Method<R> = R extends (context: Context, input: infer Input) => infer Output
  ? Record<never, never> extends Input
    ? (input?: Input, options?: CallOptions) => Output
    : (input: Input, options?: CallOptions) => Output
  : never;

export type Confer = { [Name in OperationName]: Method<Run<Name>> } & {
  /** Who holds a created token. Undefined for one that is unknown or revoked. */
  authenticate(token: string): Promise<Visitor | undefined>;
  /** Answers a flow participant's HTTP request. */
  receive(request: Request): Promise<Response>;
  /** Stops the flow receiver and closes the store. A later call opens them again. */
  close(): Promise<void>;
};

/**
 * Confer's operations, on one user's home.
 *
 * @example
 * const confer = createConfer({ home: homedir(), env: process.env });
 * const { hits } = await confer.searchSessions({ query: 'token bucket' });
 * await confer.close();
 */
export function createConfer(options: ConferOptions): Confer {
  assertHome(options);
  const { home, env = {}, cwd = home, now = () => new Date(), adapters = builtInAdapters, onProgress } = options;
  const host = { home, env, cwd };
  const conferHome = conferHomeOf(host, cwd);
  const store = options.store ?? openSqliteStore(conferHome);
  const lifetime = new Lifetime((error, task) => (options.onError ?? warn)(ConferError.from(error), task));

  const databaseUrl = env.CONFER_DATABASE_URL?.trim();
  let database: Promise<Store> | undefined;

  const thirdPartyOf = thirdPartyLoader({ host, conferHome }, adapters, lifetime);

  async function newContext({ signal, caller, via, receivedAt }: CallOptions): Promise<Context> {
    if (databaseUrl)
      database ??= import('@confer/store-postgres').then(({ openPostgresStore }) => openPostgresStore(databaseUrl));
    const visitor = caller === 'operator' ? undefined : caller;
    const [saved] = await Promise.allSettled([readConfig(conferHome)]);
    const thirdParty = await thirdPartyOf(
      options.config?.adapters ?? (saved.status === 'fulfilled' ? saved.value.adapters : []),
    );
    const context: Context = {
      host,
      cwd,
      conferHome,
      now,
      adapters: withThirdParty(adapters, thirdParty),
      thirdParty,
      adapterProblems: thirdParty.flatMap(({ source, problem }) =>
        problem ? `the adapter ${source} is left out: ${problem}` : [],
      ),
      store,
      shared: (await database) ?? store,
      chooseSource: (local) => chooseSource(context, local),
      isRemote: caller !== undefined,
      via,
      receivedAt,
      visitor,
      user: visitor?.user,
      signal,
      launcher: options.launcher,
      launched: async () =>
        (await store.journal.head()) > 0 ? (await import('./groups/launched.js')).launchedSessions(context) : [],
      sessionLookup: async () => (await import('./groups/session-lookup.js')).sessionLookup(context),
      onProgress,
      receiverUrl: options.receiverUrl,
      renew: () => newContext({}),
      inBackground: (task, work) => lifetime.inBackground(task, work),
      onError: lifetime.onError,
      onClose: (finish) => lifetime.onClose(finish),
      get worker() {
        return workerOf(context.adapters);
      },
      // A broken file fails only the operations that use it, and not those that mend it.
      get config() {
        if (saved.status === 'rejected') throw saved.reason;
        return options.config ? { ...saved.value, ...options.config } : saved.value;
      },
    };
    return context;
  }

  async function call(name: OperationName, given: unknown = {}, callOptions: CallOptions = {}): Promise<unknown> {
    const input = callOptions.caller ? remoteInput(callOptions.caller, name, given) : given;
    const checked = options.trustInput
      ? input
      : validate<unknown>((await import('./schemas.js')).schemas[name].input, input);
    if (name === 'spawn') assertCanSpawn(options, conferHome, checked as SpawnInput);
    const run = await operations[name].load();
    const context = await newContext(callOptions);
    const allowed = context.via === 'mcp' ? mcpInput(context, name, checked) : checked;
    if (valueAt(allowed, ['owner']) !== undefined) (await teamChecks()).assertKnowsOwners(context);
    try {
      return await run(context, allowed as never);
    } catch (error) {
      if (!failedWith(error, 'not_found')) throw error;
      return run(context, (await (await teamChecks()).explainMiss(context, name, allowed, error)) as never);
    }
  }

  const names = Object.keys(operations) as OperationName[];
  const methods = Object.fromEntries(names.map((name) => [name, call.bind(undefined, name)]));
  const hasOwnObjects = options.store || options.now || onProgress || adapters !== builtInAdapters;
  if (!hasOwnObjects) {
    const { config, receiverUrl } = options;
    markPortable(Object.values(methods), { home, env, cwd, config, receiverUrl });
  }
  return {
    ...methods,
    authenticate: async (token) => (await import('./groups/team.js')).authenticate(await newContext({}), token),
    receive: async (request) => (await import('@confer/flow-runner')).receive(await newContext({}), request),
    async close() {
      await lifetime.end();
      await (await database)?.close();
      await store.close();
    },
  } as Confer;
}

/** The types require it, but a program in JavaScript has none. */
function assertHome(options: Partial<ConferOptions> | undefined): void {
  if (typeof options?.home === 'string') return;
  // In the message and not the hint, as Node prints this for a program that does not catch it.
  const example = 'createConfer({ home: os.homedir(), env: process.env })';
  throw new ConferError(
    'validation_error',
    `createConfer needs the option home, the folder below which the agents keep their sessions: ${example}`,
  );
}

function warn(error: ConferError, task: string): void {
  process.emitWarning(`${task} failed: ${error.message}`, 'ConferWarning');
}

/** The worker script lies beside this one, compiled or bundled. Without it, all work stays on one thread. */
function workerOf(adapters: readonly Adapter[]): Context['worker'] {
  const file = ['worker.js', 'worker.cjs'].map((name) => join(import.meta.dirname, name)).find(existsSync);
  const kinds = adapters.filter((adapter) => builtInAdapters.includes(adapter)).map(({ kind }) => kind);
  return file ? { file, kinds } : undefined;
}

function conferHomeOf(host: Host, cwd: string): string {
  const { CONFER_HOME: named, XDG_DATA_HOME: dataHome = '' } = host.env;
  if (named?.trim()) return named.startsWith('~') ? (hostPath(host, 'CONFER_HOME') ?? named) : resolve(cwd, named);
  return join(isAbsolute(dataHome) ? dataHome : join(host.home, '.local', 'share'), 'confer');
}
