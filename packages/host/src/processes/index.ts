import { once } from 'node:events';
import { existsSync } from 'node:fs';
import type { Readable } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import { launchOf } from '../launch.js';
import { type Platform, thisPlatform } from '../platform.js';
import { codeOf, messageOf } from '../pure/errors.js';
import { startPosixTree } from './posix-tree.js';
import type { Tree, TreeOptions } from './tree.js';
import { startWindowsTree } from './windows-tree.js';

/** How long to wait, after the tree has ended, for output that a process outside it still holds open. */
const DRAIN_MS = 1000;

export interface ProcessTreeOptions extends TreeOptions {
  input: string;
  /** Ends the tree. */
  signal: AbortSignal;
  /** Awaited for each piece, so a slow reader holds the program back. */
  onOutput(text: string): void | Promise<void>;
  onErrorOutput(text: string): void;
  /** Told when the rest of the output cannot be read. */
  onError?(error: unknown): void;
}

export interface ProcessExit {
  /** Null when a signal ended it. 126 and 127 mean that the program could not start, as they do in a shell. */
  code: number | null;
  signal: string | null;
}

/** Runs a program to its end, and then ends whatever it has left running. */
export async function runProcessTree(
  argv: readonly string[],
  options: ProcessTreeOptions,
  platform: Platform = thisPlatform,
): Promise<ProcessExit> {
  // Node would report this as a missing program.
  if (!existsSync(options.cwd)) throw new Error(`the directory ${options.cwd} does not exist`);
  const start = platform === 'win32' ? startWindowsTree : startPosixTree;
  let tree: Tree | undefined;
  try {
    tree = start(launchOf(argv, { home: '', env: options.env }, platform), options);
    if (tree.child.pid === undefined) await once(tree.child, 'spawn');
  } catch (error) {
    tree?.end();
    options.onErrorOutput(`${argv[0]}: ${messageOf(error)}\n`);
    return { code: codeOf(error) === 'ENOENT' ? 127 : 126, signal: null };
  }
  return runToEnd(tree, options);
}

async function runToEnd({ child, end }: Tree, options: ProcessTreeOptions): Promise<ProcessExit> {
  const { input, signal, graceSeconds } = options;
  const exited = once(child, 'exit');
  if (signal.aborted) end();
  signal.addEventListener('abort', end);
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
    end();
    await Promise.race([reading, setTimeout(graceSeconds * 1000 + DRAIN_MS, undefined, { ref: false })]);
    return { code, signal: endedBy };
  } finally {
    isOver = true;
    signal.removeEventListener('abort', end);
    for (const stream of child.stdio) stream?.destroy();
  }
}
