// The changes on the server that this machine reads from.
import { setTimeout } from 'node:timers/promises';
import { type Changes, ConferError, changesSchema } from '@confer/protocol';
import type { Context } from '@confer/sessions';
import { Client } from '../client.js';

/** Well within a reader's patience. */
const LONGEST_WAIT_SECONDS = 5;
const RETRY_MS = 2000;
/** The cursor while the server cannot be used. */
const LOST = '';

/** Losing the server, or getting it back, changes every list, and so asks for a refresh. */
export async function watchServer(context: Context, after: string, timeout: number): Promise<Changes> {
  const deadline = performance.now() + timeout * 1000;
  for (let cursor = after; ; ) {
    const seconds = Math.ceil((deadline - performance.now()) / 1000);
    const result = await ask(context, cursor, Math.min(Math.max(seconds, 0), LONGEST_WAIT_SECONDS));
    const changes = result.changes.filter(({ type }) => type === 'session');
    const isLost = result.cursor === LOST;
    if (result.refresh || isLost !== (cursor === LOST)) return { changes, cursor: result.cursor, refresh: true };

    const left = deadline - performance.now();
    if (changes.length > 0 || left <= 0) return { changes, cursor: result.cursor };
    if (isLost) await setTimeout(Math.min(RETRY_MS, left), undefined, { signal: context.signal });
    cursor = result.cursor;
  }
}

async function ask(context: Context, cursor: string, timeout: number): Promise<Changes> {
  try {
    const input = cursor === LOST ? {} : { after: cursor, timeout };
    return await new Client(context, 'reading').call('watchChanges', input, changesSchema);
  } catch (error) {
    // Lists and searches say what is wrong with the server. This machine's own changes must still come.
    if (!ConferError.is(error)) throw error;
    return { changes: [], cursor: LOST };
  }
}
