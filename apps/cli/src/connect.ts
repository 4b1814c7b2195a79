import { readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { builtInAdapters, type Confer, type ConferOptions, createConfer } from '@confer/core';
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

  const samples = join(import.meta.dirname, 'demo');
  const roots = Object.fromEntries(readdirSync(samples).map((kind) => [kind, [join(samples, kind)]]));
  // The samples are read in place of the user's stores. With every directory excluded, nothing is stored.
  const adapters = builtInAdapters.map((adapter) => ({
    ...adapter,
    read: adapter.read && { ...adapter.read, roots: () => [] },
  }));
  const env = { ...process.env, CONFER_HOME: join(samples, '.local'), CONFER_URL: '', CONFER_DATABASE_URL: '' };
  return createConfer({ ...common, ...options, home: homedir(), env, adapters, config: { roots, exclude: ['/'] } });
}

function workingDirectory(): string {
  try {
    return process.cwd();
  } catch {
    // The directory was deleted under the shell, as a finished worktree is.
    return process.env.PWD ?? homedir();
  }
}
