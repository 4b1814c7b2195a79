import { closeSync, existsSync, mkdirSync, openSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { ConferError } from '@confer/protocol';
import { reasonOf } from './pure/errors.js';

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
    if (!(error instanceof Error && 'code' in error && error.code === 'EEXIST')) throw error;
  }
}

/** Replaces the file in one step. A link, as dotfile managers make, is followed and stays. */
export function writePrivateJson(path: string, saved: unknown): void {
  const target = existsSync(path) ? realpathSync(path) : path;
  const draft = `${target}.${Math.random().toString(36).slice(2)}.tmp`;
  try {
    makePrivateFolder(dirname(target));
    writeFileSync(draft, `${JSON.stringify(saved, null, 2)}\n`, { mode: 0o600, flush: true });
    renameSync(draft, target);
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
    throw cannotWrite(path, error);
  }
}

export function cannotWrite(path: string, cause: unknown): ConferError {
  const hint = 'free some space, leave the sandbox, or point CONFER_HOME at a folder that you can write';
  return new ConferError('unavailable', `cannot write ${path}: ${reasonOf(cause)}`, { hint, cause });
}
