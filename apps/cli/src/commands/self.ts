import { defineCommand } from '../command.js';
import { latestFlag, referenceOf } from '../references.js';
import { printFamily } from '../views/family.js';
import { asFlag } from '../workflow-flags.js';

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
    printFamily(terminal, result);
  },
});
