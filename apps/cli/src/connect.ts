import { homedir } from 'node:os';
import { join } from 'node:path';
import { type Confer, type ConferOptions, createConfer } from '@confer/core';
import { demoOptions } from './demo.js';
import type { Terminal } from './terminal.js';

/** Confer on this process's home and environment, or on the bundled sample history. */
export function connect(terminal: Terminal, { demo, ...options }: { demo: boolean } & Partial<ConferOptions>): Confer {
  const common = {
    cwd: workingDirectory(),
    onProgress: terminal.progress,
    onError: (error: Error, task: string) => terminal.note(`note: ${task} failed: ${error.message}`),
    launcher: [process.execPath, join(import.meta.dirname, 'confer.cjs')],
  };
  if (!demo) return createConfer({ ...common, home: homedir(), env: process.env, ...options });
  return createConfer({ ...common, home: homedir(), ...options, ...demoOptions() });
}

function workingDirectory(): string {
  try {
    return process.cwd();
  } catch {
    // The directory was deleted under the shell, as a finished worktree is.
    return process.env.PWD ?? homedir();
  }
}
