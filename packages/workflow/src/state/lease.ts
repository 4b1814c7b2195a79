// The lease is a lock that the system holds for the supervisor's process. No clock is involved,
// so neither sleep nor a changed time can displace a live one, and kill -9 frees it at once.
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { journalFolder, type Lock, tryLock } from '@confer/store/internal';
import type { WorkflowContext } from '../context.js';
import { UUID } from './ids.js';
import type { Tree } from './tree.js';

/** Others hold the lock for an instant when they look whether it is free. */
const ATTEMPTS = 15;

export async function takeLease(context: WorkflowContext, treeId: string): Promise<Lock | undefined> {
  for (let attempt = 1; ; attempt++) {
    const lock = tryLock(leasePath(context, treeId));
    if (lock || attempt === ATTEMPTS) return lock;
    await setTimeout(20);
  }
}

/** Whether a tree that has work also has a supervisor. Where that cannot be told, as in a sandbox, it is assumed. */
export async function isSupervised(context: WorkflowContext, tree: Tree): Promise<boolean> {
  if (!tree.isBusy || !UUID.test(tree.id)) return true;
  try {
    const lock = tryLock(leasePath(context, tree.id));
    lock?.release();
    return !lock;
  } catch {
    return true;
  }
}

function leasePath({ conferHome }: WorkflowContext, treeId: string): string {
  return join(journalFolder(conferHome), 'leases', treeId);
}
