import { defineCommand } from '../command.js';
import { demoFlag } from '../shared-flags.js';
import { printAgents, printProblems } from '../views/doctor.js';
import { printServer } from '../views/server.js';

export const doctor = defineCommand({
  usage: [''],
  flags: demoFlag,
  async run({ flags, confer, terminal }) {
    const result = await confer.doctor();
    if (result.damaged) process.exitCode = 1;
    if (flags.json) return terminal.json(result);
    printAgents(terminal, result.agents);
    if (result.server) printServer(terminal, result.server);
    terminal.line(`Confer's own files: ${result.home}`, 'bold');
    printProblems(terminal, result.problems);
    terminal.line('\n(to read another folder: confer config set roots.<agent> <dir>)', 'dim');
  },
});
