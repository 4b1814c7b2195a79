import { type MemoryBudget, Reservation } from '@confer/host';
import type { HttpBindings } from '@hono/node-server';
import type { MiddlewareHandler } from 'hono';
import { type Env, userOf } from './guards.js';

const MIB = 1024 * 1024;
const BYTES_IN_ALL = 128 * MIB;
const BYTES_PER_USER = 64 * MIB;

/** Gives each request a reservation for its body and its answer. It lasts until the caller has read that, or left. */
export function reserveMemory(): MiddlewareHandler<Env> {
  const shared: MemoryBudget = { limit: BYTES_IN_ALL, used: 0 };
  const byUser = new Map<string, MemoryBudget>();
  return async (context, next) => {
    const user = userOf(context.var.caller);
    const own = byUser.get(user) ?? { limit: BYTES_PER_USER, used: 0 };
    byUser.set(user, own);
    const memory = new Reservation([own, shared]);
    context.set('memory', memory);
    try {
      await next();
    } finally {
      releaseWhenSent(context.env as HttpBindings, memory);
    }
  };
}

function releaseWhenSent({ incoming: { socket }, outgoing }: HttpBindings, memory: Reservation): void {
  const release = (): void => {
    socket.off('close', release);
    memory.release();
  };
  // A response that is queued behind another on its connection is not told when that closes.
  socket.once('close', release);
  outgoing.once('close', release);
  if (socket.destroyed) release();
}
