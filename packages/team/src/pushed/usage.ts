import type { UsageInput, UsageOutput } from '@confer/protocol';
import { type Context, reportUsage, withDayAsDates } from '@confer/sessions';
import type { PushedFilter, PushedSession } from '@confer/store';
import { presentPushed } from './present.js';
import { visible } from './visible.js';

/** The usage of one pushed session, or of all that the caller may see and a settled filter lets through. */
export async function usageOfPushed(
  context: Context,
  settled: UsageInput,
  only: PushedSession | undefined,
): Promise<UsageOutput> {
  const input = withDayAsDates(settled);
  const { pushed } = context.shared;
  const find = (filter: PushedFilter): Promise<PushedSession[]> => pushed.find({ ...visible(context), ...filter });
  // A session that went on after `until` may still have calls before it.
  const chosen = only ? [only] : await find({ ...visible(context, input), until: undefined });
  return reportUsage<PushedSession>(
    {
      withIds: (ids) => find({ ids }),
      subagentsOf: (parentIds) => find({ parentIds, subagent: true }),
      usageOf: async (sessions) => (await pushed.usage?.(sessions.map(({ key }) => key))) ?? new Map(),
      present: (sessions) => presentPushed(context, sessions),
    },
    chosen,
    input,
  );
}
