import {
  chmodSync,
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { ConferError } from '@confer/protocol';
import { type Platform, thisPlatform } from './platform.js';
import { attempt, codeOf, reasonOf } from './pure/errors.js';
import { valueAt } from './pure/json.js';
import { sleepSync } from './sleep.js';

/** How Windows refuses to move or remove a file that is open, as it often is for a moment in a virus scanner. */
const HELD_OPEN_CODES = ['EPERM', 'EACCES', 'EBUSY'];
const HELD_OPEN_TRIES = 40;
const HELD_OPEN_PAUSE_MS = 50;

/** Creates a folder and its parents for the user alone. Node's own recursive form never returns below /proc. */
export function makePrivateFolder(path: string): void {
  if (existsSync(path)) return;
  makePrivateFolder(dirname(path));
  unlessItExists(() => mkdirSync(path, { mode: 0o700 }));
}

export function makePrivateFile(path: string): void {
  makePrivateFolder(dirname(path));
  unlessItExists(() => closeSync(openSync(path, 'wx', 0o600)));
}

function unlessItExists(create: () => void): void {
  try {
    create();
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
  }
}

/** Writes in one step, so that no reader sees half a file. A link, as dotfile managers make, is followed and stays. */
export function replaceFile(path: string, text: string, mode = 0o600): void {
  const target = existsSync(path) ? realpathSync(path) : path;
  const draft = `${target}.${Math.random().toString(36).slice(2)}.tmp`;
  try {
    writeFileSync(draft, text, { mode: 0o600, flush: true });
    // Set apart from creating the file, where the umask would take bits away.
    chmodSync(draft, mode);
    whenReleased(() => renameSync(draft, target));
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
    throw error;
  }
}

/** Moves or removes a file. On Windows it tries for two seconds, while another program has the file open. */
export function whenReleased(change: () => void, platform: Platform = thisPlatform): void {
  for (let tries = 1; ; tries++) {
    try {
      change();
      return;
    } catch (cause) {
      if (platform !== 'win32' || !HELD_OPEN_CODES.includes(codeOf(cause) ?? '')) throw cause;
      if (tries === HELD_OPEN_TRIES) throw new Error('another program has it open or it is read-only', { cause });
      sleepSync(HELD_OPEN_PAUSE_MS);
    }
  }
}

/** Removes a folder of Confer's own. One that stays in use is left to the system, and fails no work that is done. */
export function removeTemporaryFolder(path: string): void {
  attempt(() => whenReleased(() => rmSync(path, { recursive: true, force: true, maxRetries: 3 })));
}

export function writePrivateJson(path: string, saved: unknown): void {
  try {
    makePrivateFolder(dirname(path));
    replaceFile(path, `${JSON.stringify(saved, null, 2)}\n`);
  } catch (error) {
    throw cannotWrite(path, error);
  }
}

const DISK_FULL_CODES = ['ENOSPC', 'EDQUOT'];

/** One of Confer's own files cannot be written. */
export class CannotWrite extends ConferError {
  readonly isDiskFull: boolean;

  constructor(path: string, cause: unknown) {
    const hint = 'free some space, leave the sandbox, or point CONFER_HOME at a folder that you can write';
    super('unavailable', `cannot write ${path}: ${reasonOf(cause)}`, { hint, cause });
    const isSqliteFull = valueAt(cause, ['fault']) === 'full';
    this.isDiskFull = isSqliteFull || DISK_FULL_CODES.includes(codeOf(cause) ?? '');
  }
}

export function cannotWrite(path: string, cause: unknown): CannotWrite {
  return new CannotWrite(path, cause);
}
