import { type Confer, type OperationName, operations } from '@confer/core';
import { assertMayCall } from '@confer/core/internal';
import type { JsonObject } from '@confer/host';
import { ConferError } from '@confer/protocol';
import { type ErrorHandler, Hono, type MiddlewareHandler } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import type { Runner } from '../workers/runner.js';
import { bodyOf } from './body.js';
import { failure, isServerFault } from './errors.js';
import { eventStream } from './events.js';
import { type Env, limitByAddress, refuseOtherSites, requireToken, userOf } from './guards.js';
import { logRequests, type OnError } from './log.js';
import { mcpRoute } from './mcp.js';
import { reserveMemory } from './memory.js';
import { openApiDocument, remoteOperations } from './openapi.js';
import { PAGE_POLICY, readPage } from './page.js';

export interface AppOptions {
  version: string;
  token: string;
  hostnames: readonly string[];
  publicUrl?: string;
  rate: number;
  /** Holds the built page. */
  pageFolder: string;
  /** Ends streams and waits. */
  closing: AbortSignal;
  log(line: string): void;
  onError: OnError;
  runner: Runner;
}

/** These end when the server stops. Any other request is left to finish. */
const WAITS: readonly string[] = ['awaitFlow', 'watchChanges'];
/** No caller sees this status. It is the usual one in a log. */
const CALLER_LEFT = 499;

/** The order matters: the receiver, the health check and the page's files come before the check of the token. */
export function createApp(confer: Confer, options: AppOptions): Hono<Env> {
  const { version, closing, rate, runner, onError } = options;
  const app = new Hono<Env>();
  const answerError: ErrorHandler<Env> = (thrown, context) => {
    if (closing.aborted) return failure(new ConferError('unavailable', 'the server is stopping'));
    const error = ConferError.from(thrown);
    if (context.req.raw.signal.aborted) return failure(error, CALLER_LEFT);
    if (isServerFault(error)) onError(error, context.var.route ?? 'a request');
    return failure(error);
  };
  app.onError(answerError);
  app.use(logRequests(options.log));

  // Participants come under any name, through tunnels too, and know a transaction id rather than a token.
  const receiver = new Hono<Env>()
    .onError(answerError)
    .all('*', named('the receiver'), limitByAddress(rate), ({ req }) => confer.receive(req.raw));
  app.use((context, next) => {
    if (!isForReceiver(context.req.path)) return next();
    context.set('route', 'receiver');
    return Promise.resolve(receiver.fetch(context.req.raw, context.env));
  });

  app.use(
    secureHeaders({ contentSecurityPolicy: PAGE_POLICY, strictTransportSecurity: false }),
    refuseOtherSites(options.hostnames, options.publicUrl),
  );
  app.get('/healthz', named('/healthz'), limitByAddress(rate), async (context) => {
    // Looking a token up is the cheapest question that reaches the store.
    const isUp = await confer.authenticate('').then(
      () => true,
      (error: unknown) => {
        onError(error, '/healthz');
        return false;
      },
    );
    return context.json({ status: isUp ? 'ok' : 'unavailable' }, isUp ? 200 : 503);
  });
  for (const { path, content, headers } of readPage(options.pageFolder)) {
    app.get(path, named(path), (context) => context.body(content, 200, headers));
  }

  app.use(requireToken(confer, options.token, rate), reserveMemory(), async (context, next) => {
    await next();
    context.header('cache-control', 'no-store');
    context.header('confer-user', userOf(context.var.caller));
  });
  let document: JsonObject | undefined;
  app.get('/openapi.json', named('/openapi.json'), (context) => {
    document ??= openApiDocument(version);
    return context.json({ ...document, servers: [{ url: options.publicUrl ?? new URL(context.req.url).origin }] });
  });
  app.get('/v1/events', named('/v1/events'), eventStream(confer, closing, onError));
  for (const name of remoteOperations) {
    app.post(`/v1/${name}`, named(`/v1/${name}`), confirmOperation(name), async (context) => {
      const { caller, memory } = context.var;
      const request = context.req.raw;
      assertMayCall(caller, name);
      const body = await bodyOf(request, name, memory);
      const signal = WAITS.includes(name) ? AbortSignal.any([request.signal, closing]) : request.signal;
      const result = await runner.runBytes(name, body, { caller, signal }, memory);
      // A write has happened by now, so its answer is never refused.
      if (operations[name].needs !== 'write') memory.add(result.length);
      return new Response(result, { headers: { 'content-type': 'application/json' } });
    });
  }
  app.all('/mcp', named('/mcp'), mcpRoute(runner, version, onError));

  app.notFound(({ req }) => {
    const hint = 'operations are POSTed to /v1/<name>, and /openapi.json lists them';
    if (!req.path.startsWith('/v1/')) return failure(new ConferError('not_found', 'there is no such route', { hint }));
    if (remoteOperations.includes(req.path.slice('/v1/'.length) as OperationName))
      return failure(new ConferError('validation_error', 'use POST', { hint }), 405, { allow: 'POST' });
    return failure(
      new ConferError('version_mismatch', `Confer ${version} has no such remote operation`, { hint }),
      404,
    );
  });
  return app;
}

/** Gives the route its name in the log. */
function named(route: string): MiddlewareHandler<Env> {
  return (context, next) => {
    context.set('route', route);
    return next();
  };
}

/** The receiver has `/<domain>/<version>/<party>/<action>` and `/forms/…`. */
function isForReceiver(path: string): boolean {
  const segments = path.split('/').filter(Boolean);
  if (segments[0] === 'v1') return false;
  return segments[0] === 'forms' || segments.length >= 4;
}

/** Lets a client tell "no such session" from an older server's "no such route". */
function confirmOperation(name: string): MiddlewareHandler {
  return async (context, next) => {
    await next();
    context.header('confer-operation', name);
  };
}
