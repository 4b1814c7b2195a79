import { count } from '@confer/host';
import { defineCommand } from '../command.js';
import { interruptible } from '../interrupt.js';
import { sessionLine } from '../layout.js';

const MAX_SESSIONS_SHOWN = 20;

export const push = defineCommand({
  usage: ['[--project DIR] [--watch] [--dry-run]', '--unshare DIR'],
  flags: {
    project: { type: 'list', value: 'DIR', about: 'Share this directory from now on, and push it' },
    unshare: { type: 'list', value: 'DIR', about: 'Stop sharing this directory, and take its sessions back' },
    watch: { type: 'boolean', about: 'Go on pushing what changes, until stopped' },
    'dry-run': { type: 'boolean', about: 'Only show what would be sent' },
  },
  examples: ['confer push --project . --dry-run', 'confer push --watch'],
  async run({ flags, confer, terminal }) {
    const { project: projects, unshare, watch, 'dry-run': dryRun } = flags;
    const work = (signal: AbortSignal) =>
      confer.push({ projects, unshare, watch, dryRun }, { signal }).catch((error: unknown) => {
        if (!signal.aborted) throw error;
      });
    const result = await interruptible(terminal, work, { runsUntilStopped: watch });
    if (!result) return;
    const { url, machine, pushed, unchanged, withdrawn, failed, warnings } = result;
    terminal.warn(warnings);
    process.exitCode = failed > 0 ? 1 : 0;
    if (flags.json) return terminal.json(result);

    const messages = count(
      pushed.reduce((sum, session) => sum + session.messages, 0),
      'message',
    );
    terminal.line(
      `${dryRun ? 'would push' : 'pushed'} ${count(pushed.length, 'session')} (${messages}) from ${machine} to ${url}; ${unchanged} unchanged`,
    );
    const shown = dryRun ? pushed : pushed.slice(0, MAX_SESSIONS_SHOWN);
    for (const session of shown) terminal.line(sessionLine(session));
    if (pushed.length > shown.length) terminal.line(`  ... ${pushed.length - shown.length} more, see --json`);
    if (withdrawn > 0) terminal.line(`${dryRun ? 'would take' : 'took'} back ${count(withdrawn, 'session')}`);
    if (projects && !dryRun)
      terminal.line('(`confer push` now includes it; `confer push --unshare <dir>` takes it back)', 'dim');
  },
});
