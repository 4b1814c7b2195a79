import { endBySignal, stopSignals } from '@confer/host';
import type { Terminal } from './terminal.js';

const SIGNALS: NodeJS.Signals[] = ['SIGINT', ...stopSignals().direct];

/**
 * Lets `work` clean up after Ctrl-C or a kill, and then ends the process by that same signal,
 * unless the work `runsUntilStopped`.
 */
export async function interruptible<T>(
  terminal: Terminal,
  work: (signal: AbortSignal) => Promise<T>,
  { runsUntilStopped = false } = {},
): Promise<T> {
  const interruption = new AbortController();
  const onSignal = (name: NodeJS.Signals): void => interruption.abort(name);
  for (const name of SIGNALS) process.on(name, onSignal);
  try {
    return await work(interruption.signal);
  } finally {
    for (const name of SIGNALS) process.off(name, onSignal);
    if (interruption.signal.aborted && !runsUntilStopped) {
      terminal.finish();
      endBySignal(interruption.signal.reason);
    }
  }
}
