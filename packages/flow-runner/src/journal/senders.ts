import { hostname } from 'node:os';
import type { FlowContext } from '../context.js';
import { limits } from '../limits.js';
import type { Sender } from './entries.js';

const GRACE_MS = 3000;

export function thisSender(context: FlowContext, forMs = limits.sendMs): Sender {
  const until = new Date(context.now().getTime() + forMs + GRACE_MS).toISOString();
  return { host: hostname(), pid: process.pid, until };
}

/** A sender on this machine can be seen to have died. One elsewhere is given its time. */
export function isSending(sender: Sender | undefined, at: string): boolean {
  if (!sender || sender.until <= at) return false;
  if (sender.host !== hostname()) return true;
  try {
    return process.kill(sender.pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
