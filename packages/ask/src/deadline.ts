import type { AskContext } from './context.js';
import { askFailed } from './failure.js';

const DEFAULT_TIMEOUT_SECONDS = 120;
const MORE_TIME = 'allow more with --timeout';
const MORE_TIME_OVER_MCP = 'the setting mcp.askTimeout bounds this tool; the command takes any --timeout';

/** The signal that stops an ask, when its time is up or its caller gives up. */
export function deadline(
  { signal, via }: Pick<AskContext, 'signal' | 'via'>,
  seconds = DEFAULT_TIMEOUT_SECONDS,
): { signal: AbortSignal; clear(): void } {
  const budget = new AbortController();
  const late = askFailed(`no answer came within ${seconds} s`, via === 'mcp' ? MORE_TIME_OVER_MCP : MORE_TIME);
  const timer = setTimeout(() => budget.abort(late), seconds * 1000).unref();
  return {
    signal: AbortSignal.any(signal ? [budget.signal, signal] : [budget.signal]),
    clear: () => clearTimeout(timer),
  };
}
