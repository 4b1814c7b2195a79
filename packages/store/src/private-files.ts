import { closeSync, existsSync, mkdirSync, openSync } from 'node:fs';
import { dirname } from 'node:path';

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
