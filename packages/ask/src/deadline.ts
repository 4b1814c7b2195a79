import type { AskContext } from './context.js';
import { askFailed } from './failure.js';

const DEFAULT_TIMEOUT_SECONDS = 120;
const MORE_TIME = 'allow more with --timeout';
const MORE_TIME_OVER_MCP = 'the setting mcp.askTimeout bounds this tool; the command takes any --timeout';

interface Deadline {
  signal: AbortSignal;
  clear(): void;
}

/** The signal that stops an ask, when its time is up or its caller gives up. */
export function deadline(
  { signal, via }: Pick<AskContext, 'signal' | 'via'>,
  seconds = DEFAULT_TIMEOUT_SECONDS,
): Deadline {
  const hint = via === 'mcp' ? MORE_TIME_OVER_MCP : MORE_TIME;
  return abortAfter(seconds, askFailed(`no answer came within ${seconds} s`, hint), signal);
}

export function abortAfter(seconds: number, reason: Error, callers: AbortSignal | undefined): Deadline {
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(reason), seconds * 1000).unref();
  return {
    signal: callers ? AbortSignal.any([late.signal, callers]) : late.signal,
    clear: () => clearTimeout(timer),
  };
}
