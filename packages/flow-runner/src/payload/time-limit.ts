import { type Context, createContext, Script } from 'node:vm';
import { valueAt } from '@confer/host';
import { ConferError } from '@confer/protocol';
import { limits } from '../limits.js';

let sandbox: Context | undefined;
const callWork = new Script('work()');

/**
 * A JSONPath or a JSON Schema can hold a regular expression, and so can take for ever on a short text.
 * Only `vm` can stop one in mid-match.
 */
export function withTimeLimit<T>(subject: string, hint: string, work: () => T): T {
  sandbox ??= createContext();
  sandbox.work = work;
  try {
    return callWork.runInContext(sandbox, { timeout: limits.patternMs }) as T;
  } catch (cause) {
    if (valueAt(cause, ['code']) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw cause;
    throw new ConferError('timeout', `${subject} took over ${limits.patternMs / 1000} s`, { hint, cause });
  } finally {
    // It would keep the payload in memory.
    sandbox.work = undefined;
  }
}
