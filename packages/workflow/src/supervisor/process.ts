import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Duplex } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import { maskSecrets } from '@confer/masking';

export const GRACE_SECONDS = 2;
const MAX_LINE_CHARACTERS = 8 * 1024 * 1024;
const KEPT_ERROR_CHARACTERS = 4000;
/** Output is held this far past the place where it will be cut, so that a secret across the cut is masked whole. */
export const MASKING_MARGIN = 64 * 1024;

/**
 * Starts the program beside a watchdog that holds the other end of a pipe. When the pipe closes, because the turn is
 * over or the supervisor is dead, the watchdog ends the whole process group. So no agent runs on unwatched.
 */
const WATCHED = `(trap '' TERM; read -r _ <&3; kill -TERM 0; /bin/sleep ${GRACE_SECONDS}; kill -KILL 0) </dev/null >/dev/null 2>&1 & exec "$@" 3<&-`;

interface Options {
  cwd: string;
  env: Record<string, string>;
  input: string;
  signal: AbortSignal;
  onLine(line: string): Promise<void>;
  /** Told when the rest of the output cannot be read. */
  onError?(error: unknown): void;
}

export interface Exit {
  code: number | null;
  signal: string | null;
  stderr: string;
}

export async function runWatched(argv: string[], { cwd, env, input, signal, onLine, onError }: Options): Promise<Exit> {
  const child = spawn('/bin/sh', ['-c', WATCHED, 'confer-turn', ...argv], {
    cwd,
    env,
    detached: true,
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
  });
  const release = (): void => void (child.stdio[3] as Duplex | null)?.destroy();
  const exited = once(child, 'exit');
  if (signal.aborted) release();
  signal.addEventListener('abort', release);
  child.stdin.on('error', () => {}).end(input);

  let stderr = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    stderr = (stderr + text).slice(-KEPT_ERROR_CHARACTERS - MASKING_MARGIN);
  });
  let isOver = false;
  const reading = (async () => {
    let pending = '';
    for await (const text of child.stdout.setEncoding('utf8') as AsyncIterable<string>) {
      const [first = '', ...rest] = text.split('\n');
      if (pending.length < MAX_LINE_CHARACTERS) pending += first;
      for (const next of rest) {
        await onLine(pending);
        pending = next;
      }
    }
    if (pending) await onLine(pending);
  })().catch((error: unknown) => {
    // Closing the output below ends this loop with an error too.
    if (!isOver) onError?.(error);
  });

  try {
    const [code, ended] = (await exited) as [number | null, string | null];
    release();
    // A process that left the group may hold the output open for good.
    await Promise.race([reading, setTimeout(GRACE_SECONDS * 1500, undefined, { ref: false })]);
    return { code, signal: ended, stderr: maskSecrets(stderr).slice(-KEPT_ERROR_CHARACTERS) };
  } finally {
    isOver = true;
    signal.removeEventListener('abort', release);
    release();
    for (const stream of [child.stdout, child.stderr]) stream.destroy();
  }
}
