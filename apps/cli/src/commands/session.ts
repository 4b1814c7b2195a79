import { count } from '@confer/host';
import type { ForgetOutput } from '@confer/protocol';
import { type Command, defineCommand, required } from '../command.js';
import { requireConsent } from '../consent.js';
import { sessionLine } from '../layout.js';
import { latestFlag, referenceOf } from '../references.js';
import { demoFlag } from '../shared-flags.js';

const MAX_SESSIONS_SHOWN = 20;

export const resume = defineCommand({
  usage: ['<session>'],
  flags: { ...latestFlag, ...demoFlag },
  maxWords: 1,
  examples: ['confer resume "rate limits"', 'eval "$(confer resume 2feead2c)"'],
  async run(call) {
    const { flags, confer, terminal } = call;
    const result = await confer.resumeCommand({ session: await referenceOf(call) });
    terminal.warn(result.warnings);
    if (flags.json) terminal.json(result);
    else terminal.line(result.command);
  },
});

export const rename = defineCommand({
  usage: ['<session> <name...>', '<session> --reset'],
  flags: { reset: { type: 'boolean', about: "Go back to the agent's name" } },
  maxWords: Infinity,
  examples: ['confer session rename 2feead2c Rate limits'],
  async run({ flags, words: [reference, ...name], confer, terminal }) {
    const session = required(reference, 'the session');
    const result = await confer.renameSession({
      session,
      name: flags.reset ? null : required(name.join(' '), 'the new name'),
    });
    if (flags.json) terminal.json(result);
    else terminal.line(`renamed:\n${sessionLine(result.session)}`);
  },
});

export const archive = archiving(true);
export const unarchive = archiving(false);

function archiving(archived: boolean): Command {
  return defineCommand({
    usage: ['<session>'],
    flags: {},
    maxWords: 1,
    examples: [`confer session ${archived ? 'archive' : 'unarchive'} 2feead2c`],
    async run({ flags, words, confer, terminal }) {
      const result = await confer.archiveSession({ session: required(words[0], 'the session'), archived });
      if (flags.json) terminal.json(result);
      else terminal.line(`${archived ? 'archived' : 'unarchived'}:\n${sessionLine(result.session)}`);
    },
  });
}

export const forget = defineCommand({
  usage: ['<session> [--yes]', '--project <dir> [--yes]'],
  flags: {
    project: { type: 'string', value: 'DIR', about: 'Forget every session in this directory or below it' },
    yes: { type: 'boolean', short: 'y', about: 'Do not ask first' },
    'dry-run': { type: 'boolean', about: 'Only show what would be forgotten' },
  },
  maxWords: 1,
  examples: ['confer session forget 2feead2c', 'confer session forget --project ~/work/client --dry-run'],
  async run({ flags, words: [reference], confer, terminal, suggest }) {
    const { project } = flags;
    let result = await confer.forgetSessions({ session: reference, project, dryRun: flags['dry-run'] || !flags.yes });
    if (!flags.yes && !flags['dry-run']) {
      for (const line of summary('to forget', result)) terminal.note(line);
      terminal.warn(result.warnings);
      await requireConsent(terminal, 'Remove them from Confer?', 'nothing was forgotten');
      result = await confer.forgetSessions({ session: reference, project });
    }
    terminal.warn(result.warnings);
    if (flags.json) return terminal.json(result);

    for (const line of summary(flags['dry-run'] ? 'would forget' : 'forgot', result)) terminal.line(line);
    terminal.line("The agents' own files are untouched.");
    if (result.forks.length > 0)
      terminal.line(`${count(result.forks.length, 'related session')} still holding some of this text:`);
    for (const fork of result.forks)
      terminal.line(`${sessionLine(fork)}\n    ${suggest('confer', 'session', 'forget', fork.ref)}`);
    if (project)
      terminal.line(
        '(new sessions there are stored unless the directory is in the exclude setting: confer config get exclude)',
        'dim',
      );
  },
});

export const restore = defineCommand({
  usage: ['<session id>'],
  flags: {},
  maxWords: 1,
  examples: ['confer session restore 2feead2c'],
  async run({ flags, words, confer, terminal }) {
    const result = await confer.restoreSession({ session: required(words[0], "the session's id") });
    if (flags.json) terminal.json(result);
    else if (result.restored.length === 0)
      terminal.line('no longer forgotten, but its agent does not have it any more');
    else terminal.line(['restored:', ...result.restored.map(sessionLine)].join('\n'));
  },
});

function summary(verb: string, { forgotten }: ForgetOutput): string[] {
  const more = forgotten.length - MAX_SESSIONS_SHOWN;
  return [
    `${verb} ${count(forgotten.length, 'session')}:`,
    ...forgotten.slice(0, MAX_SESSIONS_SHOWN).map(sessionLine),
    ...(more > 0 ? [`  ... ${more} more`] : []),
  ];
}
