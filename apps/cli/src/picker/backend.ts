import { type ForkOptions, fork } from 'node:child_process';
import { join } from 'node:path';
import type { Confer, Progress } from '@confer/core';
import type { Reply, Request } from './messages.js';

type Operations = Pick<Confer, Request['operation']>;

/** The operations that the picker needs while it is open, run by `worker.ts`. */
export interface Backend extends Operations {
  onProgress?(progress: Progress): void;
  stop(): void;
}

export function startBackend(isDemo: boolean): Backend {
  const child = fork(join(import.meta.dirname, 'picker-worker.cjs'), isDemo ? ['--demo'] : [], {
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    // Ctrl-C in the pager is not meant for it.
    detached: true,
    // Node passes this on to `spawn`, though the types of `fork` lack it.
    windowsHide: true,
  } as ForkOptions);
  const waiting = new Map<number, { resolve(result: never): void; reject(error: Error): void }>();
  let lastId = 0;

  function failAll(): void {
    for (const { reject } of waiting.values()) reject(new Error('the search has crashed; press Esc, and start again'));
    waiting.clear();
  }
  child.on('error', failAll).on('exit', failAll);
  child.on('message', (reply: Reply) => {
    if ('progress' in reply) return backend.onProgress?.(reply.progress);
    const call = waiting.get(reply.id);
    waiting.delete(reply.id);
    if (reply.failure === undefined) call?.resolve(reply.result as never);
    else call?.reject(new Error(reply.failure));
  });

  const caller =
    (operation: Request['operation']) =>
    (input: object = {}) =>
      new Promise<never>((resolve, reject) => {
        waiting.set(++lastId, { resolve, reject });
        child.send({ id: lastId, operation, input } satisfies Request);
      });
  const backend: Backend = {
    listSessions: caller('listSessions'),
    searchSessions: caller('searchSessions'),
    readSession: caller('readSession'),
    // A sync saves in transactions, and the next one goes on where this one was ended.
    stop: () => void child.kill(),
  };
  return backend;
}
