// A program runs in a process group of its own, beside a watchdog that holds the other end of a pipe. When the pipe
// closes, because the run is over or this process is dead, the watchdog ends the whole group. So neither the program
// nor anything that it started runs on unwatched.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import { attempt } from './pure/errors.js';

/** How long to wait, after the group has ended, for output that a process outside it still holds open. */
const DRAIN_MS = 1000;

export interface ProcessTreeOptions {
  cwd: string;
  env: Record<string, string>;
  input: string;
  /** Ends the tree. */
  signal: AbortSignal;
  /** The time between being asked to stop and being killed. 0 is for a program that has nothing to save. */
  graceSeconds: number;
  /** Awaited for each piece, so a slow reader holds the program back. */
  onOutput(text: string): void | Promise<void>;
  onErrorOutput(text: string): void;
  /** Told when the rest of the output cannot be read. */
  onError?(error: unknown): void;
}

export interface ProcessExit {
  /** Null when a signal ended it. 126 and 127 mean that the program could not start. */
  code: number | null;
  signal: string | null;
}

/** Runs a program to its end, and then ends whatever it has left running. */
export async function runProcessTree(argv: readonly string[], options: ProcessTreeOptions): Promise<ProcessExit> {
  const { cwd, env, input, signal, graceSeconds } = options;
  const child = spawn('/bin/sh', ['-c', withWatchdog(graceSeconds), 'confer', ...argv], {
    cwd,
    env,
    detached: true,
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
  });
  const exited = once(child, 'exit');
  function endTree(): void {
    child.stdio[3]?.destroy();
    // The watchdog would do the same a moment later, when the caller may already be removing the program's files.
    if (graceSeconds === 0) attempt(() => child.pid && process.kill(-child.pid, 'SIGKILL'));
  }
  if (signal.aborted) endTree();
  signal.addEventListener('abort', endTree);
  // A program need not read its input.
  child.stdin.on('error', () => {}).end(input);

  let isOver = false;
  async function pass(stream: Readable, receive: ProcessTreeOptions['onOutput']): Promise<void> {
    try {
      for await (const text of stream.setEncoding('utf8')) await receive(text);
    } catch (error) {
      // Closing the output below ends the loop with an error too.
      if (!isOver) options.onError?.(error);
    }
  }
  const reading = Promise.all([pass(child.stdout, options.onOutput), pass(child.stderr, options.onErrorOutput)]);

  try {
    const [code, endedBy] = (await exited) as [number | null, string | null];
    endTree();
    await Promise.race([reading, setTimeout(graceSeconds * 1000 + DRAIN_MS, undefined, { ref: false })]);
    return { code, signal: endedBy };
  } finally {
    isOver = true;
    signal.removeEventListener('abort', endTree);
    for (const stream of child.stdio) stream?.destroy();
  }
}

function withWatchdog(graceSeconds: number): string {
  const watchdog = `trap '' TERM; read -r _ <&3; kill -TERM 0; /bin/sleep ${graceSeconds}; kill -KILL 0`;
  return `(${watchdog}) </dev/null >/dev/null 2>&1 & exec "$@" 3<&-`;
}
