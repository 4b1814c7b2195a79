import { defineCommand } from '../command.js';
import { demoFlag } from '../shared-flags.js';
import { printAgent, printProblems } from '../views/doctor.js';

export const doctor = defineCommand({
  usage: [''],
  flags: demoFlag,
  async run({ flags, confer, terminal }) {
    const result = await confer.doctor();
    if (result.damaged) process.exitCode = 1;
    if (flags.json) return terminal.json(result);
    for (const agent of result.agents) printAgent(terminal, agent);
    terminal.line(`Confer's own files: ${result.home}`, 'bold');
    printProblems(terminal, result.problems);
    terminal.line('\n(to read another folder: confer config set roots.<agent> <dir>)', 'dim');
  },
});
