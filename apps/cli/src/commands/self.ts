import { usageLine } from '@confer/host';
import type { SessionDetails } from '@confer/protocol';
import { defineCommand } from '../command.js';
import { whereabouts } from '../layout.js';
import { latestFlag, referenceOf } from '../references.js';
import { asFlag } from '../workflow-flags.js';

const INDENT = ' '.repeat(8);

export const self = defineCommand({
  usage: ['[session]'],
  flags: { ...latestFlag, ...asFlag },
  maxWords: 1,
  examples: ['vself', 'vself 2feead2c --json'],
  async run(call) {
    const { flags, words, confer, terminal } = call;
    const session = flags.latest ? await referenceOf(call) : words[0];
    const result = await confer.describeSelf({ as: flags.as, session });
    terminal.warn(result.warnings ?? []);
    if (flags.json) return terminal.json(result);
    const line = ({ ref, name, kind, archived, machine, owner }: SessionDetails): string =>
      `${ref}  ${name} (${[kind, whereabouts({ machine, owner })].filter(Boolean).join(' · ')})${archived ? ' [archived]' : ''}`;
    const { parentSessionId, continuedFromId, workflowIds, ref } = result.session;
    const none = parentSessionId ? `${parentSessionId} (no longer there)` : '(none; this is a top-level session)';
    terminal.line(`session: ${line(result.session)}`);
    terminal.line(`parent: ${result.ancestors.map(line).join(`\n${INDENT}`) || none}`);
    terminal.line(
      [`children: ${result.children.length}`, ...result.children.map((child) => INDENT + line(child))].join('\n'),
    );
    if (continuedFromId) {
      const source = result.continuedFrom ? line(result.continuedFrom) : `${continuedFromId} (not on this machine)`;
      terminal.line(`continues: ${source}`);
    }
    for (const next of result.continuedIn ?? []) terminal.line(`continued in: ${line(next)}`);
    if (result.usage) terminal.line(`usage: ${usageLine(result.usage)}`);
    if (workflowIds.length > 0) terminal.line(`(its workflows: vflow list ${ref})`, 'dim');
  },
});
