import { ConferError, type Usage } from '@confer/protocol';
import type { Context } from '../context.js';
import { withSource } from '../operations.js';
import { sumUsage } from './sums.js';

/** For a view that shows usage beside other things: a session that cannot be counted is left out, and fails nothing. */
export function totalUsage(context: Context, references: readonly string[]): Promise<Usage | null> {
  return withSource(context, async (source) => {
    const totals: Usage[] = [];
    for (const session of new Set(references)) {
      try {
        totals.push((await source.usage({ session })).total);
      } catch (error) {
        if (!ConferError.is(error)) throw error;
      }
    }
    const total = sumUsage(totals);
    return total.calls > 0 ? total : null;
  });
}
