import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { messageOf } from '@confer/host';
import { ConferError } from '@confer/protocol';
import { createAdaptorServer } from '@hono/node-server';
import { type FlowContext, perStore } from '../context.js';
import type { Located } from '../journal/session.js';
import { expectCalls } from './expect.js';
import { receive } from './route.js';

const DEFAULT_ADDRESS = '127.0.0.1:3001';
const REQUEST_TIMEOUT_MS = 30_000;
const CLOSE_GRACE_MS = 1000;

interface Listener {
  server: Server;
  /** With the port that it really got. */
  listen: string;
  baseUrl: string;
}

/** By the address that was asked for. */
const listenersOf = perStore(() => new Map<string, Promise<Listener>>());

/** Where callbacks reach this process, listening there if it does not yet. */
export async function openReceiver(
  context: FlowContext,
  address = context.config.flows.listen,
): Promise<{ baseUrl: string; listen?: string }> {
  if (context.receiverUrl) return { baseUrl: context.receiverUrl };
  try {
    if (address) return await listenAt(context, address);
    const [running] = listenersOf(context).values();
    // Nobody has asked for a port, so any free one will do when the usual one is taken.
    return await (running ?? listenAt(context, DEFAULT_ADDRESS)).catch(() => listenAt(context, '0'));
  } catch (cause) {
    const hint = 'free that port, or name another with --listen or the setting flows.listen';
    throw new ConferError('unavailable', `the receiver cannot listen on ${address}: ${messageOf(cause)}`, {
      hint,
      cause,
    });
  }
}

/** Makes sure that a run's callbacks can arrive, also after a restart. True when its expectation had lapsed. */
export async function listenFor(context: FlowContext, located: Located): Promise<boolean> {
  const { session, attempt } = located;
  if (session.isExpired || attempt.abandoned) return false;
  const { listen } = session.opened;
  if (listen && !context.receiverUrl) {
    await listenAt(context, listen).catch((error: NodeJS.ErrnoException) => {
      // A port that is taken is most likely held by another Confer, which writes to the same journal.
      if (error.code !== 'EADDRINUSE') context.onError(error, 'the receiver');
    });
  }
  return expectCalls(context, located);
}

/** Gives the number of ports that were open. */
export async function closeReceiver(context: FlowContext): Promise<number> {
  const opening = await Promise.allSettled(listenersOf(context).values());
  listenersOf(context).clear();
  const servers = new Set(opening.flatMap((result) => (result.status === 'fulfilled' ? result.value.server : [])));
  for (const server of servers) {
    const timer = setTimeout(() => server.closeAllConnections(), CLOSE_GRACE_MS);
    await once(server.close(), 'close');
    clearTimeout(timer);
  }
  return servers.size;
}

function listenAt(context: FlowContext, address: string): Promise<Listener> {
  const listeners = listenersOf(context);
  const [, named, port = ''] = /^(?:(.*):)?(\d+)$/.exec(address) ?? [];
  const host = named || '127.0.0.1';
  const key = `${host}:${port}`;
  const known = listeners.get(key);
  if (known) return known;

  async function open(): Promise<Listener> {
    const report = (error: unknown): void => context.onError(error, 'the receiver');
    async function fetch(request: Request): Promise<Response> {
      try {
        return await receive(await context.renew(), request);
      } catch (error) {
        report(error);
        return new Response(null, { status: 500 });
      }
    }
    const serverOptions = { requestTimeout: REQUEST_TIMEOUT_MS, headersTimeout: REQUEST_TIMEOUT_MS };
    const server = createAdaptorServer({ fetch, serverOptions, overrideGlobalObjects: false }) as Server;
    await once(server.listen(Number(port), host.replace(/[[\]]/g, '')), 'listening');
    server.on('error', report);
    const { port: given } = server.address() as AddressInfo;
    const reachable = host === '0.0.0.0' || host === '[::]' ? '127.0.0.1' : host;
    listeners.set(`${host}:${given}`, opening);
    context.onClose(async () => void (await closeReceiver(context)));
    return { server, listen: `${host}:${given}`, baseUrl: `http://${reachable}:${given}` };
  }
  const opening = open();
  listeners.set(key, opening);
  opening.catch(() => listeners.delete(key));
  return opening;
}
