import { oneLine, shorten, withoutControls } from '@confer/host';
import { maskSecrets } from '@confer/masking';
import { ConferError } from '@confer/protocol';
import type { MiddlewareHandler } from 'hono';
import { type Env, userOf } from './guards.js';

const MAX_MESSAGE_LENGTH = 500;

export type Log = (line: string) => void;
export type OnError = (error: unknown, task: string) => void;

export function logRequests(log: Log): MiddlewareHandler<Env> {
  return async (context, next) => {
    const started = performance.now();
    await next();
    const { route = '-', caller } = context.var as Partial<Env['Variables']>;
    const took = `${Math.round(performance.now() - started)}ms`;
    const user = caller ? userOf(caller) : '-';
    log([new Date().toISOString(), context.req.method, route, context.res.status, took, user].join(' '));
  };
}

/** An error's message can quote what was sent or stored, so it is masked, and kept to one line. */
export function logErrors(log: Log): OnError {
  return (thrown, task) => {
    const { code, message } = ConferError.from(thrown);
    const line = shorten(oneLine(withoutControls(maskSecrets(message))), MAX_MESSAGE_LENGTH);
    log(`${new Date().toISOString()} ERROR ${task} ${code}: ${line}`);
  };
}
