import { createHash, timingSafeEqual } from 'node:crypto';
import { isIP } from 'node:net';
import type { Confer, RemoteCaller } from '@confer/core';
import type { Reservation } from '@confer/host';
import { ConferError } from '@confer/protocol';
import { getConnInfo } from '@hono/node-server/conninfo';
import type { Context, MiddlewareHandler } from 'hono';
import { failure, tooMany } from './errors.js';
import { RateLimit } from './rate-limit.js';

export interface Env {
  Variables: {
    caller: RemoteCaller;
    /** Stands for the token, in counts. */
    callerKey: string;
    /** Asks again whether the token holds, for a request that lasts. */
    isStillValid(): Promise<boolean>;
    /** What this request holds of the server's memory. */
    memory: Reservation;
    /** What the log calls the route. The path itself can hold anything. */
    route: string;
  };
}

const digestOf = (text: string): Buffer => createHash('sha256').update(text).digest();
const addressOf = (context: Context): string => getConnInfo(context).remote.address ?? '';

/** Keeps out other sites' pages, also one whose name has been pointed at this machine. An IP address cannot be that. */
export function refuseOtherSites(hostnames: readonly string[], publicUrl: string | undefined): MiddlewareHandler {
  return async ({ req }, next) => {
    const { hostname, host } = new URL(`http://${req.header('host') ?? 'unnamed'}`);
    if (!isIP(hostname.replace(/[[\]]/g, '')) && !hostnames.includes(hostname)) {
      const hint = 'start the server with --public-url, or --allow-host, for this name';
      throw new ConferError('forbidden', 'the server does not answer under this Host', { hint });
    }
    const origin = req.header('origin');
    const own = [`http://${host}`, `https://${host}`, publicUrl && new URL(publicUrl).origin];
    if (origin !== undefined && !own.includes(origin))
      throw new ConferError('forbidden', 'requests from other origins are refused');
    await next();
  };
}

export function limitByAddress(perSecond: number): MiddlewareHandler {
  const rate = new RateLimit(perSecond);
  return async (context, next) =>
    rate.admits(addressOf(context)) ? next() : tooMany(`over ${perSecond} requests a second came from this address`);
}

export function requireToken(confer: Confer, startUpToken: string, perSecond: number): MiddlewareHandler<Env> {
  const rate = new RateLimit(perSecond);
  const failures = new RateLimit(perSecond / 4);
  const operator = digestOf(startUpToken);
  return async (context, next) => {
    const token = /^Bearer +(\S{1,500}) *$/i.exec(context.req.header('authorization') ?? '')?.[1] ?? '';
    const digest = digestOf(token);
    const identify = async (): Promise<RemoteCaller | undefined> =>
      timingSafeEqual(digest, operator) ? 'operator' : confer.authenticate(token);
    const caller = token ? await identify() : undefined;
    if (!caller) {
      if (!failures.admits(addressOf(context)))
        return tooMany('too many requests from this address had no valid token');
      const message = token ? 'the token is unknown or revoked' : 'this needs a token';
      return failure(new ConferError('unauthorized', message, { hint: 'send it as "Authorization: Bearer <token>"' }));
    }
    const key = digest.toString('base64');
    context.set('caller', caller);
    context.set('callerKey', key);
    context.set('isStillValid', async () => (await identify()) !== undefined);
    if (!rate.admits(key)) return tooMany(`a token may make ${perSecond} requests a second`);
    await next();
    return undefined;
  };
}

export function userOf(caller: RemoteCaller): string {
  return caller === 'operator' ? caller : caller.user;
}
