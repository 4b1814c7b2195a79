import type { Activity } from '@confer/protocol';
import { defineCommand } from '../command.js';
import { printActivity } from '../views/activity.js';
import { asFlag } from '../workflow-flags.js';

export const stat = defineCommand({
  usage: ['[session or workflow] [--wait | --follow] [--timeout SECONDS]'],
  flags: {
    wait: { type: 'boolean', about: 'Wait for the next change, then print once' },
    follow: { type: 'boolean', about: 'Print each change until all are idle' },
    timeout: { type: 'number', value: 'SECONDS', about: 'The longest that --wait (60) or --follow (no limit) takes' },
    ...asFlag,
  },
  maxWords: 1,
  examples: ['vstat', 'vstat --follow 7c1d'],
  async run({ flags, words: [of], confer, terminal }) {
    const { as, timeout } = flags;
    const print = (snapshot: Activity): void => {
      if (flags.json) terminal.json(snapshot);
      else printActivity(terminal, snapshot);
      terminal.finish();
    };
    let snapshot = await confer.activity({ as, of });
    if (flags.wait && !flags.follow) snapshot = await confer.activity({ as, of, after: snapshot.version, timeout });
    print(snapshot);
    if (!flags.follow) return;

    const deadline = performance.now() + (timeout ?? Infinity) * 1000;
    // The caller is busy for as long as it waits here.
    const others = (): Activity['sessions'] => snapshot.sessions.filter(({ isCaller }) => !isCaller);
    while (others().some(({ state }) => state === 'working' || state === 'queued')) {
      const seconds = Math.min(60, Math.ceil((deadline - performance.now()) / 1000));
      if (seconds <= 0) return terminal.note('vstat: the time ran out while sessions were still busy');
      const after = snapshot.version;
      snapshot = await confer.activity({ as, of, after, timeout: seconds });
      if (snapshot.version === after) continue;
      if (!flags.json) terminal.line();
      print(snapshot);
    }
    const crashed = others().filter(({ state }) => state === 'crashed').length;
    if (!flags.json)
      terminal.line(`\nall ${others().length} sessions are idle${crashed > 0 ? `, ${crashed} after a crash` : ''}`);
  },
});
