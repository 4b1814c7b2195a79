import type { UsageGrouping } from '@confer/protocol';
import { defineCommand, usageError } from '../command.js';
import { demoFlag, filterFlags, filterOf } from '../shared-flags.js';
import { printUsage } from '../views/usage.js';

const GROUPINGS: readonly UsageGrouping[] = ['day', 'week', 'month', 'agent', 'model', 'project', 'session'];

export const usage = defineCommand({
  usage: ['[session]'],
  flags: {
    by: {
      type: 'string',
      value: 'WHAT',
      about: `One row for each ${GROUPINGS.join(', ')} (day; for one session, model)`,
    },
    ...filterFlags,
    since: { ...filterFlags.since, about: 'Only calls since a date, or an age such as 3d' },
    until: { ...filterFlags.until, about: 'Only calls up to a date or age' },
    on: { ...filterFlags.on, about: 'Only calls on a day, such as yesterday, or within A..B' },
    ...demoFlag,
  },
  maxWords: 1,
  checksItsInput: () => true,
  examples: ['confer usage --since 7d', 'confer usage --by project --agent claude', 'confer usage 2feead2c'],
  async run({ flags, words: [session], confer, terminal }) {
    const by = GROUPINGS.find((name) => name === flags.by?.toLowerCase());
    if (flags.by !== undefined && !by) throw usageError(`--by takes one of ${GROUPINGS.join(', ')}, not "${flags.by}"`);
    const result = await confer.usage({ ...filterOf(flags), session, by });
    terminal.warn(result.warnings);
    if (flags.json) return terminal.json(result);
    await terminal.paged(() => printUsage(terminal, result));
  },
});
