import { readdirSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import type { CallOptions, Confer, OperationName } from '@confer/core';
import { ConferError } from '@confer/protocol';
import type { JsonObject } from '@confer/protocol/internal';
import { Hono, type MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { secureHeaders } from 'hono/secure-headers';
import { mcpEndpoint } from '../mcp/http.js';
import { bodyLimitOf, jsonOf } from './body.js';
import { failure } from './errors.js';
import { eventStream } from './events.js';
import { byAddress, byToken, type Env, sameSite, userOf } from './guards.js';
import { openApiDocument, remoteOperations } from './openapi.js';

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
}

const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};
const WAITS: readonly string[] = ['awaitFlow', 'watchChanges'];
const [NONE, SELF] = [["'none'"], ["'self'"]];
const POLICY = {
  defaultSrc: NONE,
  scriptSrc: SELF,
  styleSrc: SELF,
  imgSrc: SELF,
  connectSrc: SELF,
  baseUri: NONE,
  formAction: NONE,
  frameAncestors: NONE,
};

export function createApp(confer: Confer, options: AppOptions): Hono<Env> {
  const { version, closing, rate } = options;
  const app = new Hono<Env>();
  const named =
    (route: string): MiddlewareHandler<Env> =>
    (context, next) => {
      context.set('route', route);
      return next();
    };
  app.onError((thrown) =>
    failure(closing.aborted ? new ConferError('unavailable', 'the server is stopping') : ConferError.from(thrown)),
  );
  app.use(logged(options.log));

  // Participants come under any name, through tunnels too, and know a transaction id rather than a token.
  const receiver = new Hono<Env>().all('*', byAddress(rate), ({ req }) => confer.receive(req.raw));
  app.use((context, next) => {
    const segments = context.req.path.split('/').filter(Boolean);
    if (segments[0] === 'v1' || (segments.length < 4 && segments[0] !== 'forms')) return next();
    context.set('route', 'receiver');
    return Promise.resolve(receiver.fetch(context.req.raw, context.env));
  });

  app.use(
    secureHeaders({ contentSecurityPolicy: POLICY, strictTransportSecurity: false }),
    sameSite(options.hostnames, options.publicUrl),
  );
  app.get('/healthz', named('/healthz'), byAddress(rate), async (context) => {
    const isUp = await confer.authenticate('').then(
      () => true,
      () => false,
    );
    return context.json({ status: isUp ? 'ok' : 'unavailable' }, isUp ? 200 : 503);
  });
  for (const name of readdirSync(options.pageFolder)) {
    const [path, content] = [
      name === 'index.html' ? '/' : `/${name}`,
      readFileSync(join(options.pageFolder, name), 'utf8'),
    ];
    const headers = { 'content-type': `${TYPES[extname(name)]}; charset=utf-8`, 'cache-control': 'no-cache' };
    app.get(path, named(path), (context) => context.body(content, 200, headers));
  }

  app.use(byToken(confer, options.token, rate), async (context, next) => {
    await next();
    context.header('cache-control', 'no-store');
    context.header('confer-user', userOf(context.var.caller));
  });
  let document: JsonObject | undefined;
  app.get('/openapi.json', named('/openapi.json'), (context) => {
    document ??= openApiDocument(version);
    return context.json(document);
  });
  app.get('/v1/events', named('/v1/events'), eventStream(confer, closing));
  for (const name of remoteOperations) {
    app.post(`/v1/${name}`, named(`/v1/${name}`), known(name), limited(name), async (context) => {
      const { signal } = context.req.raw;
      const call = {
        caller: context.var.caller,
        signal: WAITS.includes(name) ? AbortSignal.any([signal, closing]) : signal,
      };
      const method = confer[name] as (input: unknown, options: CallOptions) => Promise<JsonObject>;
      return Response.json(await method(await jsonOf(context.req.raw), call));
    });
  }

  const mcp = mcpEndpoint(confer, version);
  app.all('/mcp', named('/mcp'), limited('mcp'), async ({ req, var: { caller, callerKey } }) => {
    const body = req.method === 'POST' ? await jsonOf(req.raw) : undefined;
    return mcp({ request: req.raw, body, caller, callerKey });
  });

  app.notFound(({ req }) => {
    const hint = 'operations are POSTed to /v1/<name>, and /openapi.json lists them';
    if (!req.path.startsWith('/v1/')) return failure(new ConferError('not_found', 'there is no such route', { hint }));
    if (remoteOperations.includes(req.path.slice(4) as OperationName))
      return failure(new ConferError('validation_error', 'use POST', { hint }), 405, { allow: 'POST' });
    return failure(
      new ConferError('version_mismatch', `Confer ${version} has no such remote operation`, { hint }),
      404,
    );
  });
  return app;
}

/** Lets a client tell "no such session" from an older server's "no such route". */
function known(name: string): MiddlewareHandler {
  return async (context, next) => {
    await next();
    context.header('confer-operation', name);
  };
}

function limited(name: string): MiddlewareHandler {
  const maxSize = bodyLimitOf(name);
  return bodyLimit({
    maxSize,
    onError: () => failure(new ConferError('limit', `this body may be at most ${maxSize / 2 ** 20} MiB`)),
  });
}

function logged(log: AppOptions['log']): MiddlewareHandler<Env> {
  return async (context, next) => {
    const started = performance.now();
    await next();
    const { route = '-', caller } = context.var as Partial<Env['Variables']>;
    const took = `${Math.round(performance.now() - started)}ms`;
    log(
      [
        new Date().toISOString(),
        context.req.method,
        route,
        context.res.status,
        took,
        caller ? userOf(caller) : '-',
      ].join(' '),
    );
  };
}
