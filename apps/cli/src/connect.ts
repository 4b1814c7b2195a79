import { readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { type Confer, createConfer } from '@confer/core';
import type { Terminal } from './terminal.js';

/** Confer on this process's home and environment, or on the bundled sample history. */
export function connect(terminal: Terminal, { demo, trustInput }: { demo: boolean; trustInput?: boolean }): Confer {
  const common = { cwd: workingDirectory(), onProgress: terminal.progress, trustInput };
  if (!demo) return createConfer({ ...common, home: homedir(), env: process.env });

  const home = join(import.meta.dirname, 'demo');
  const roots = Object.fromEntries(readdirSync(home).map((kind) => [kind, [join(home, kind)]]));
  // With every directory excluded, the demo stores nothing.
  return createConfer({ ...common, home, config: { roots, exclude: ['/'] } });
}

function workingDirectory(): string {
  try {
    return process.cwd();
  } catch {
    // The directory was deleted under the shell, as a finished worktree is.
    return process.env.PWD ?? homedir();
  }
}
