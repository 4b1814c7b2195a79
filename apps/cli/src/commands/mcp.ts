import { serveMcp, toolSets } from '@confer/server';
import { defineCommand } from '../command.js';
import { interruptible } from '../interrupt.js';
import { toolSetsOf } from '../tool-sets.js';
import { version } from '../version.js';

export const mcp = defineCommand({
  usage: ['[--tools SET,...]'],
  flags: { tools: { type: 'list', value: 'SET', about: `Only these tool sets, of ${toolSets.join(', ')}` } },
  examples: ['claude mcp add confer -- confer mcp', 'codex mcp add confer -- confer mcp --tools sessions,flows'],
  async run({ flags, terminal, connect }) {
    const sets = toolSetsOf(flags.tools ?? toolSets);
    if (process.stdin.isTTY) terminal.note('confer mcp speaks to an agent on stdin and stdout; Ctrl-C ends it');
    const confer = connect({ onProgress: undefined });
    await interruptible(terminal, (signal) =>
      serveMcp(confer, { version, sets, input: process.stdin, output: process.stdout, signal }).finally(confer.close),
    );
  },
});
