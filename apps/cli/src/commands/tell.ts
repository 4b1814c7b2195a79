import { randomUUID } from 'node:crypto';
import { defineCommand, required, usageError } from '../command.js';
import { textFrom } from '../stdin.js';
import { printMove } from '../views/workflow.js';
import { asFlag, moveFlags, moveOf } from '../workflow-flags.js';

const DELIVERIES = {
  sent: 'sent to',
  queued: 'queued for the next turn of',
  steered: 'sent, and interrupting the turn of',
  recorded: 'recorded for',
  retained: 'left in the inbox of',
};

export const tell = defineCommand({
  usage: [
    '<session or role> [--steer] [message...]',
    '[planner or reviewer] --report [--round N] [message...]',
    '--inbox [--all]',
  ],
  flags: {
    steer: { type: 'boolean', about: 'Interrupt its running turn, and resume it with this' },
    report: { type: 'boolean', about: "As an executor, report on the round's work" },
    text: { type: 'string', value: 'TEXT', about: 'The message, in place of words or stdin' },
    ...moveFlags,
    inbox: { type: 'boolean', about: 'Print your unread messages' },
    all: { type: 'boolean', about: 'With --inbox: also those already read' },
    ...asFlag,
  },
  maxWords: Infinity,
  checksItsInput: ({ inbox, as }) => inbox === true && as === undefined,
  examples: [
    'vtell 2feead2c please also update the docs',
    'vtell executor --steer use the existing limiter',
    "vtell --report --text 'Added the limiter; the tests pass.'",
  ],
  async run({ flags, words: [target, ...words], confer, terminal }) {
    const { as, steer, report } = flags;
    if (flags.inbox) {
      if (target !== undefined) throw usageError('--inbox takes no session', "to read another's, use --as");
      const result = await confer.inbox({ as, all: flags.all });
      terminal.warn(result.warnings);
      if (flags.json) return terminal.json(result, 2);
      return terminal.line(result.messages.map(({ wire }) => wire).join('\n\n') || 'no messages');
    }
    if (report && steer) throw usageError('a report cannot steer');
    if (!report && flags.round) throw usageError('--round goes with --report');
    const session = report ? '' : required(target, 'the session');
    const text = required(await textFrom(flags.text ? [flags.text] : words), 'the message');
    const { round, messageId = report ? undefined : `msg-${randomUUID()}` } = moveOf(flags);
    const isForPerson = terminal.isInteractive && !flags.json;
    if (messageId && !isForPerson) terminal.note(`vtell: messageId=${messageId}`);
    const result = await (report
      ? confer.handOff({ as, action: 'report', to: target, text, round, messageId })
      : confer.tell({ as, session, text, steer, messageId }));
    terminal.warn(result.warnings);
    if (!isForPerson) terminal.json(result, 2);
    else if ('run' in result) printMove(terminal, result);
    else terminal.line(`${DELIVERIES[result.delivery]} ${session}`);
  },
});
