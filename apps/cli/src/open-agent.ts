import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { attempt, codeOf, exitCodeOf, launchOf, messageOf, stopSignals } from '@confer/host';
import { ConferError } from '@confer/protocol';
import type { Terminal } from './terminal.js';

/** Gives the terminal to an agent until it ends, and takes on its exit code. */
export async function openAgent(terminal: Terminal, argv: string[], cwd: string | undefined): Promise<void> {
  terminal.finish();
  const { keyboard, direct } = stopSignals();
  let child: ChildProcess | undefined;
  // The agent gets the keyboard's signals too, and they are its to answer.
  const ignore = (): void => {};
  const passOn = (signal: NodeJS.Signals): void => void attempt(() => child?.kill(signal));
  for (const signal of keyboard) process.on(signal, ignore);
  for (const signal of direct) process.on(signal, passOn);
  try {
    const { file, args, ...how } = launchOf(argv, { home: '', env: process.env });
    child = spawn(file, args, { ...how, cwd, stdio: 'inherit', env: { ...process.env, ...(cwd && { PWD: cwd }) } });
    const [code, signal] = (await once(child, 'exit')) as [number | null, NodeJS.Signals];
    process.exitCode = code ?? exitCodeOf(signal);
  } catch (cause) {
    const reason = codeOf(cause) === 'ENOENT' ? 'it is not installed' : messageOf(cause);
    const hint = ConferError.is(cause) ? cause.hint : undefined;
    throw new ConferError('unavailable', `cannot start ${argv[0]}: ${reason}`, { hint, cause });
  } finally {
    for (const signal of keyboard) process.off(signal, ignore);
    for (const signal of direct) process.off(signal, passOn);
  }
}
