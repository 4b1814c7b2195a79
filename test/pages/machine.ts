// A reader's machine: an empty home, the built commands, a few everyday programs, and stand-ins for the agents.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { newCli } from '../../apps/cli/test/cli.js';
import { addProgram, addScriptFile, systemProgram } from '../programs.js';

/** util-linux's `script` gives each command a terminal, since most commands print JSON into a pipe. */
const SCRIPT = systemProgram('script');
export const lacksTerminal = !(process.platform === 'linux' && SCRIPT) && !process.env.NO_SKIPS;

const PROGRAMS = 'cat cp curl env git grep head ls mkdir mv npm rm sed sh sleep stty tail wc'.split(' ');
const GIT_SETTINGS = '[user]\nname = You\nemail = you@example.com\n[core]\npager = cat\n';

export function newMachine({ agents, cues, env }) {
  const cli = newCli();
  for (const program of PROGRAMS.filter(systemProgram)) addProgram(cli.bin, program);
  for (const agent of agents) addScriptFile(cli.bin, agent, join(import.meta.dirname, 'stand-in.cjs'));
  writeFileSync(join(cli.bin, 'cues.json'), JSON.stringify(cues));
  writeFileSync(join(cli.home, '.gitconfig'), GIT_SETTINGS);
  writeFileSync(join(cli.home, '.npmrc'), 'update-notifier=false\nprogress=false\n');
  const state = join(cli.scratch, 'shell-state');
  writeFileSync(state, '');
  let started = 0;

  /** Each command has a shell of its own, which takes over the directory and the exports of the one before. */
  function type(command) {
    const file = join(cli.scratch, `command-${started++}`);
    const saveState = `{ export -p; printf 'cd %q\\n' "$PWD"; } > '${state}'`;
    const lines = [`. '${state}'`, 'stty cols 100 rows 50', command, 'status=$?', saveState, 'exit $status'];
    writeFileSync(file, lines.join('\n'));
    const child = cli.start([SCRIPT, '-qefc', `exec /bin/bash '${file}'`, '/dev/null'], {
      env: { LANG: 'C.UTF-8', TERM: 'xterm', CONFER_PAGER: '', ...env },
      // The keyboard stays attached, and nobody types.
      input: undefined,
      stdin: 'pipe',
    });
    onTestFinished(async () => {
      // Closing the terminal hangs up on whatever still runs in it.
      child.kill('SIGKILL');
      await child;
    });
    return child;
  }

  return { ...cli, type };
}
