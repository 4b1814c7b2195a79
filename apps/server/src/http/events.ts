import type { Confer } from '@confer/core';
import type { Handler } from 'hono';
import { streamSSE } from 'hono/streaming';
import { tooMany } from './errors.js';
import type { Env } from './guards.js';
import type { OnError } from './log.js';

/** An idle stream is written to this often, which keeps proxies from closing it. */
const HEARTBEAT_SECONDS = 10;
const MAX_STREAMS_PER_CALLER = 100;

export function eventStream(confer: Confer, closing: AbortSignal, onError: OnError): Handler<Env> {
  const open = new Map<string, number>();
  return async (context) => {
    const { caller, callerKey, isStillValid } = context.var;
    const count = (by: number): unknown => open.set(callerKey, (open.get(callerKey) ?? 0) + by);
    if ((open.get(callerKey) ?? 0) >= MAX_STREAMS_PER_CALLER)
      return tooMany(`a token may have ${MAX_STREAMS_PER_CALLER} streams open`);
    let after = context.req.header('last-event-id') || undefined;
    let result = await confer.watchChanges({ after }, { caller });

    return streamSSE(context, async (stream) => {
      const gone = new AbortController();
      const end = (): void => gone.abort();
      stream.onAbort(end);
      closing.addEventListener('abort', end);
      count(1);
      try {
        while (!closing.aborted) {
          if (result.refresh) await stream.writeSSE({ event: 'refresh', data: '{}', id: after });
          // The cursor comes last, so that a stream that breaks in between repeats events and loses none.
          for (const [at, { type, id }] of result.changes.entries()) {
            await stream.writeSSE({
              event: type,
              data: JSON.stringify({ id }),
              id: at === result.changes.length - 1 ? result.cursor : after,
            });
          }
          if (result.changes.length === 0) await stream.writeSSE({ event: 'ready', data: '{}', id: result.cursor });
          after = result.cursor;
          result = await confer.watchChanges({ after, timeout: HEARTBEAT_SECONDS }, { caller, signal: gone.signal });
          if (!(await isStillValid())) break;
        }
      } catch (error) {
        // The client comes back with its cursor, and then gets any error that lasts.
        if (!gone.signal.aborted) onError(error, '/v1/events');
      } finally {
        closing.removeEventListener('abort', end);
        count(-1);
      }
    });
  };
}
