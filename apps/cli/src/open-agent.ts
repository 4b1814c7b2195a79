import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { codeOf, messageOf } from '@confer/host';
import { ConferError } from '@confer/protocol';
import type { Terminal } from './terminal.js';

/** The terminal sends the first two to the agent as well, and they are its to answer. */
const KEYBOARD_SIGNALS = ['SIGINT', 'SIGQUIT'] as const;
const ENDING_SIGNALS = ['SIGTERM', 'SIGHUP'] as const;

/** Gives the terminal to an agent until it ends, and takes on its exit code. */
export async function openAgent(
  terminal: Terminal,
  [program = '', ...args]: string[],
  cwd: string | undefined,
): Promise<void> {
  terminal.finish();
  const child = spawn(program, args, { cwd, stdio: 'inherit', env: { ...process.env, ...(cwd && { PWD: cwd }) } });
  const ignore = (): void => {};
  const passOn = (signal: NodeJS.Signals): void => void child.kill(signal);
  for (const signal of KEYBOARD_SIGNALS) process.on(signal, ignore);
  for (const signal of ENDING_SIGNALS) process.on(signal, passOn);
  try {
    const [code, signal] = (await once(child, 'exit')) as [number | null, NodeJS.Signals];
    process.exitCode = code ?? 128 + constants.signals[signal];
  } catch (cause) {
    const reason = codeOf(cause) === 'ENOENT' ? 'it is not installed' : messageOf(cause);
    throw new ConferError('unavailable', `cannot start ${program}: ${reason}`, { cause });
  } finally {
    for (const signal of KEYBOARD_SIGNALS) process.off(signal, ignore);
    for (const signal of ENDING_SIGNALS) process.off(signal, passOn);
  }
}
