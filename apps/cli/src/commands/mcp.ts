import { serveMcp, type ToolSet, toolSets } from '@confer/server';
import { defineCommand, usageError } from '../command.js';
import { interruptible } from '../interrupt.js';
import { version } from '../version.js';

export const mcp = defineCommand({
  usage: ['[--tools SET,...]'],
  flags: { tools: { type: 'list', value: 'SET', about: `Only these tool sets, of ${toolSets.join(', ')}` } },
  examples: ['claude mcp add confer -- confer mcp', 'codex mcp add confer -- confer mcp --tools sessions,flows'],
  async run({ flags, terminal, connect }) {
    const named = flags.tools?.flatMap((list) => list.toLowerCase().split(/[\s,]+/)).filter(Boolean) ?? toolSets;
    const unknown = named.find((name) => !toolSets.includes(name as ToolSet));
    if (unknown || named.length === 0)
      throw usageError(`there is no tool set "${unknown ?? ''}"`, `the sets are ${toolSets.join(', ')}`);
    if (process.stdin.isTTY) terminal.note('confer mcp speaks to an agent on stdin and stdout; Ctrl-C ends it');
    const confer = connect({ onProgress: undefined });
    const sets = toolSets.filter((set) => named.includes(set));
    await interruptible(terminal, (signal) =>
      serveMcp(confer, { version, sets, input: process.stdin, output: process.stdout, signal }).finally(confer.close),
    );
  },
});
