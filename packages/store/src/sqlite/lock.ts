import { truncateSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { cannotWrite, makePrivateFile } from '@confer/host';
import { ConferError } from '@confer/protocol';
import { type Database, openDatabase, SqliteError } from '@confer/sqlite';

const POLL_MS = 40;
/** Counted in polls and not by the clock, so that a sleeping laptop does not use it up. */
const POLLS_WITHOUT_PROGRESS = 500;

export interface Lock {
  release(): void;
}

/**
 * Takes a lock that the system itself releases when its holder dies, or gives undefined while another holds it.
 * It is a write transaction on an empty database, as Node has no file locks of its own.
 */
export function tryLock(path: string): Lock | undefined {
  let database: Database | undefined;
  try {
    makePrivateFile(path);
    const held = openDatabase(path, { busyTimeoutMs: 0 });
    database = held;
    // The write is never committed. Without one, a read-only file would seem to give the lock.
    held.exec('PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE; PRAGMA user_version = 1');
    return {
      release() {
        held.exec('ROLLBACK');
        held.close();
      },
    };
  } catch (error) {
    database?.close();
    if (!(error instanceof SqliteError) || !['busy', 'damaged'].includes(error.fault)) throw cannotWrite(path, error);
    if (error.fault === 'damaged') emptyFile(path);
    return undefined;
  }
}

/** Runs `body` under the lock. Gives up once `progress` has stayed the same for 20 seconds of waiting. */
export async function withLock<T>(
  path: string,
  progress: () => string,
  body: (waited: boolean) => Promise<T>,
): Promise<T> {
  let lock = tryLock(path);
  const waited = !lock;
  for (let idlePolls = 0, last = ''; !lock; lock = tryLock(path)) {
    const now = progress();
    idlePolls = now === last ? idlePolls + 1 : 0;
    last = now;
    if (idlePolls > POLLS_WITHOUT_PROGRESS) {
      const hint = 'let the other command go on, or end it';
      throw new ConferError('unavailable', `another Confer command holds ${path} and makes no progress`, { hint });
    }
    await setTimeout(POLL_MS);
  }
  try {
    return await body(waited);
  } finally {
    lock.release();
  }
}

function emptyFile(path: string): void {
  try {
    truncateSync(path);
  } catch (error) {
    throw cannotWrite(path, error);
  }
}
