import { spawn } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { whyCannotSpawn } from '@confer/host';
import type { WorkflowContext } from '../context.js';
import type { Caller } from '../state/caller.js';
import { treeFile } from '../state/grant.js';
import { isSupervised } from '../state/lease.js';
import type { Tree } from '../state/tree.js';

/** Sees to it that what was just recorded gets done. Gives a warning where it cannot. */
export async function ensureSupervisor(context: WorkflowContext, tree: Tree, caller: Caller): Promise<string[]> {
  if (!tree.isBusy) return [];
  const refusal = whyCannotSpawn();
  if (refusal) return [`this is saved, but ${refusal}`];
  const notStarted = (reason: string): string[] => [
    `this is saved, but ${reason}; to start the agents, run in a terminal: vflow resume ${tree.id}`,
  ];
  if (caller.insideTree) return (await isSupervised(context, tree)) ? [] : notStarted('its supervisor is not running');
  // Another command's look at the lease can pass for a supervisor, so only a running turn is taken as proof of one.
  if ([...tree.sessions.values()].some(({ running }) => running) && (await isSupervised(context, tree))) return [];
  const [program, ...args] = context.launcher ?? [];
  if (!program) return notStarted('no launcher was given to createConfer');

  let log: number;
  try {
    log = openSync(treeFile(context, tree.id, '.log'), 'a', 0o600);
  } catch {
    return notStarted('no supervisor can be started from inside this sandbox');
  }
  // In a session of its own, so that it outlives this terminal or agent.
  const env = { ...context.host.env, HOME: context.host.home, CONFER_HOME: context.conferHome };
  spawn(program, [...args, 'supervise', tree.id], { cwd: '/', env, detached: true, stdio: ['ignore', log, log] })
    .on('error', (error) => context.onError?.(error, 'starting the supervisor'))
    .unref();
  closeSync(log);
  return [];
}
