import { once, setMaxListeners } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { hostname } from 'node:os';
import type { Confer } from '@confer/core';
import { messageOf } from '@confer/host';
import { ConferError } from '@confer/protocol';
import { newSecret } from '@confer/team';
import { getRequestListener } from '@hono/node-server';
import { Runner } from '../workers/runner.js';
import { type AppOptions, createApp } from './app.js';
import { logErrors } from './log.js';

const DEFAULT_RATE = 200;
const DEFAULT_WORKERS = 4;
const DEFAULT_TIME_LIMIT_SECONDS = 120;
const REQUEST_TIMEOUT_MS = 120_000;
/** Longer than a proxy's usual minute, so that it is the proxy that closes an idle connection. */
const KEEP_ALIVE_MS = 65_000;
/** Ends a connection whose caller has stopped reading. It is longer than any wait. */
const SILENCE_MS = 330_000;
const MAX_TIME_LIMIT_SECONDS = 240;
const CLOSE_GRACE_MS = 5000;

export interface ServeOptions extends Pick<AppOptions, 'version' | 'pageFolder' | 'publicUrl' | 'log'> {
  host?: string;
  port: number;
  /** The start-up token. A new one by default. */
  token?: string;
  allowedHosts?: readonly string[];
  /** Requests a second, for each token. */
  rate?: number;
  /** How many processes may run searches, reads and pushes at once. 4 by default. */
  workers?: number;
  /** How many seconds one of those may take. 120 by default. */
  timeLimit?: number;
  /** Takes the log's lines about failures, in place of `log`. */
  errorLog?(line: string): void;
  /**
   * Given the URL that the flow receiver is at, which is known only once the server listens.
   * Pass `onError` on to `createConfer`, so that failures in the background reach the log.
   */
  connect(receiverUrl: string, onError: (error: unknown, task: string) => void): Confer;
}

export interface RunningServer {
  url: string;
  token: string;
  /** Takes no more requests, lets those in progress finish, and closes the store. */
  close(): Promise<void>;
}

/** Listens, and settles once the store can be used. */
export async function serve(options: ServeOptions): Promise<RunningServer> {
  const { host = '127.0.0.1', port, token = newSecret(), rate = DEFAULT_RATE, allowedHosts = [] } = options;
  const { workers = DEFAULT_WORKERS, timeLimit = DEFAULT_TIME_LIMIT_SECONDS } = options;
  if (!Number.isInteger(workers) || workers < 1)
    throw new ConferError('validation_error', `workers takes a whole number from 1 up, not ${workers}`);
  if (!(timeLimit > 0 && timeLimit <= MAX_TIME_LIMIT_SECONDS))
    throw new ConferError('validation_error', `the time limit must be above 0 and at most ${MAX_TIME_LIMIT_SECONDS} s`);
  const onError = logErrors((line) => (options.errorLog ?? options.log).call(options, line));
  const publicUrl = options.publicUrl?.replace(/\/+$/, '');
  const server = createServer({ requestTimeout: REQUEST_TIMEOUT_MS, keepAliveTimeout: KEEP_ALIVE_MS });
  await once(server.listen(port, host), 'listening').catch((cause: unknown) => {
    const hint = 'choose another with --port; 0 takes any free one';
    throw new ConferError('unavailable', `cannot listen on ${host}:${port}: ${messageOf(cause)}`, { hint, cause });
  });
  server.setTimeout(SILENCE_MS);
  // With no listener, a failure to accept one connection would end the process.
  server.on('error', (error) => onError(error, 'listening'));
  const url = `http://${reachableAt(host)}:${(server.address() as AddressInfo).port}`;

  const confer = options.connect(publicUrl ?? url, onError);
  const runner = new Runner(confer, { size: workers, timeLimit, onError });
  const closing = new AbortController();
  // Every open stream and wait listens to it.
  setMaxListeners(0, closing.signal);
  async function close(): Promise<void> {
    closing.abort();
    await drain(server);
    await runner.close();
    await confer.close();
  }
  try {
    const hostnames = hostnamesOf(host, allowedHosts, publicUrl);
    const app = createApp(confer, {
      ...options,
      token,
      rate,
      publicUrl,
      hostnames,
      runner,
      onError,
      closing: closing.signal,
    });
    server.on('request', getRequestListener(app.fetch, { overrideGlobalObjects: false }));
    // Migrates the database, or says why it cannot.
    await confer.listTokens();
  } catch (error) {
    await close();
    throw error;
  }
  return { url, token, close };
}

function isEverywhere(host: string): boolean {
  return host === '0.0.0.0' || host === '::';
}

/** As it stands in a URL. */
function reachableAt(host: string): string {
  if (isEverywhere(host)) return '127.0.0.1';
  return host.includes(':') ? `[${host}]` : host;
}

/** The names that the server answers under. */
function hostnamesOf(host: string, allowedHosts: readonly string[], publicUrl: string | undefined): string[] {
  const names = ['localhost', host, ...allowedHosts];
  if (isEverywhere(host)) names.push(hostname());
  if (publicUrl) names.push(new URL(publicUrl).hostname);
  return names.map((name) => name.toLowerCase());
}

/** Closes each connection once its request is answered, and all that are left after the grace period. */
async function drain(server: Server): Promise<void> {
  const idle = setInterval(() => server.closeIdleConnections(), 50);
  const late = setTimeout(() => server.closeAllConnections(), CLOSE_GRACE_MS);
  await once(server.close(), 'close');
  clearInterval(idle);
  clearTimeout(late);
}
