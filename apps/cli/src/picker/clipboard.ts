import { spawn } from 'node:child_process';
import { basename } from 'node:path';
import { findProgram } from '@confer/host';

const ARGUMENTS: Record<string, string[]> = { pbcopy: [], 'wl-copy': [], xclip: ['-selection', 'clipboard'] };

/** Asks the terminal, which works over SSH, and also the desktop, since not every terminal answers. */
export function copy(text: string): void {
  process.stdout.write(`\x1b]52;c;${Buffer.from(text).toString('base64')}\x07`);
  const program = findProgram({ programs: Object.keys(ARGUMENTS) }, { home: '', env: process.env });
  if (!program) return;
  const child = spawn(program, ARGUMENTS[basename(program)] ?? [], {
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
  });
  const ignore = (): void => {};
  child.on('error', ignore).unref();
  child.stdin.on('error', ignore).end(text);
}
