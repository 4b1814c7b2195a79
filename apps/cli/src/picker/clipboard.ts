import { spawn } from 'node:child_process';
import { clipboardCommand } from '@confer/host/desktop';

/** Asks the terminal, which works over SSH, and also the desktop, since not every terminal answers. */
export function copy(text: string): void {
  process.stdout.write(`\x1b]52;c;${Buffer.from(text).toString('base64')}\x07`);
  const command = clipboardCommand(text, { home: '', env: process.env });
  if (!command) return;
  const [program = '', ...args] = command.argv;
  const child = spawn(program, args, { stdio: ['pipe', 'ignore', 'ignore'], detached: true, windowsHide: true });
  const ignore = (): void => {};
  child.on('error', ignore).unref();
  child.stdin.on('error', ignore).end(command.input);
}
