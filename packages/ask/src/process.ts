import type { Readable } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import { execa } from 'execa';

export const MAX_OUTPUT_BYTES = 4 * 1024 * 1024;
const KEPT_ERROR_BYTES = 64 * 1024;
/** How long to wait for output that a process outside the group still holds open. */
const DRAIN_MS = 500;

export interface Finished {
  /** Undefined when it could not start, or a signal ended it. */
  exitCode: number | undefined;
  startError: string | undefined;
  overflowed: boolean;
  stdout: string;
  /** Only its end. */
  stderr: string;
}

interface Options {
  cwd: string;
  env: Record<string, string>;
  input: string;
  signal: AbortSignal;
}

/** Runs a program in a process group of its own. However this ends, nothing of the group is left. */
export async function runGroup(
  program: string,
  args: string[],
  { cwd, env, input, signal }: Options,
): Promise<Finished> {
  signal.throwIfAborted();
  const child = execa(program, args, {
    cwd,
    env,
    input,
    extendEnv: false,
    detached: true,
    buffer: false,
    reject: false,
  });
  // The agent saves nothing, so there is no reason to ask it to stop first.
  const killGroup = (): void => {
    try {
      if (child.pid) process.kill(-child.pid, 'SIGKILL');
    } catch {
      child.kill('SIGKILL');
    }
  };
  let overflowed = false;
  const stdout = collect(child.stdout, MAX_OUTPUT_BYTES, () => {
    overflowed = true;
    killGroup();
  });
  const stderr = collect(child.stderr, KEPT_ERROR_BYTES);
  child.once('exit', async () => {
    killGroup();
    await setTimeout(DRAIN_MS, undefined, { ref: false });
    for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
  });

  signal.addEventListener('abort', killGroup);
  process.once('exit', killGroup);
  try {
    const { code } = await child;
    signal.throwIfAborted();
    const startError = child.pid === undefined ? (code ?? 'unknown cause') : undefined;
    return { exitCode: child.exitCode ?? undefined, startError, overflowed, stdout: stdout(), stderr: stderr() };
  } finally {
    signal.removeEventListener('abort', killGroup);
    process.off('exit', killGroup);
  }
}

/** Keeps about the last `limit` bytes of a stream. */
function collect(stream: Readable, limit: number, onOverflow?: () => void): () => string {
  const chunks: Buffer[] = [];
  let bytes = 0;
  stream.on('data', (chunk: Buffer) => {
    chunks.push(chunk);
    bytes += chunk.length;
    if (bytes > limit) onOverflow?.();
    while (chunks.length > 1 && bytes - (chunks[0]?.length ?? 0) > limit) bytes -= chunks.shift()?.length ?? 0;
  });
  // What follows a cut starts at the next whole line.
  return () =>
    bytes > limit ? Buffer.concat(chunks).toString().replace(/^.*\n/, '') : Buffer.concat(chunks).toString();
}
