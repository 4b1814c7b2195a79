import { constants } from 'node:os';
import { type Platform, thisPlatform } from './platform.js';

export interface StopSignals {
  /** The terminal sends these to every program that runs on it. */
  keyboard: NodeJS.Signals[];
  /** These come to one process alone. On Windows that is SIGHUP, for a console that is being closed. */
  direct: NodeJS.Signals[];
}

export function stopSignals(platform: Platform = thisPlatform): StopSignals {
  if (platform === 'win32') return { keyboard: ['SIGINT', 'SIGBREAK'], direct: ['SIGHUP'] };
  return { keyboard: ['SIGINT', 'SIGQUIT'], direct: ['SIGTERM', 'SIGHUP'] };
}

/** Ends this process as a signal that it has caught would have. Windows cannot raise one, so there it only exits. */
export function endBySignal(signal: NodeJS.Signals, platform: Platform = thisPlatform): void {
  if (platform === 'win32') process.exit(exitCodeOf(signal));
  process.kill(process.pid, signal);
}

/** What Ctrl-Z does, for a program that reads the keys itself. Windows has no such thing. */
export function suspendSelf(platform: Platform = thisPlatform): void {
  if (platform !== 'win32') process.kill(process.pid, 'SIGTSTP');
}

/** What a shell reports for a program that this signal ended. */
export function exitCodeOf(signal: NodeJS.Signals): number {
  return 128 + constants.signals[signal];
}
