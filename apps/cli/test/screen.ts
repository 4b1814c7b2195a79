import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { addProgram, systemProgram } from '../../../test/programs.js';

const TMUX = systemProgram('tmux');
export const lacksTmux = !TMUX && !process.env.NO_SKIPS;

/** A shell in a real pseudo-terminal, with a tmux server of its own. What it shows is what a person would see. */
export async function openScreen(cli, { columns = 80, rows = 24, env = {}, shell = '/bin/sh', programs = [] } = {}) {
  for (const program of programs) addProgram(cli.bin, program);
  const socket = join(cli.scratch, 'tmux');
  async function tmux(...words) {
    const result = await cli.start([TMUX, '-u', '-f', '/dev/null', '-S', socket, ...words], {
      env: { LANG: 'C.UTF-8', SHELL: '/bin/sh', PS1: '$ ', ...env },
    });
    expect(result.stderr).toBe('');
    return result.stdout;
  }
  await tmux('new-session', '-d', '-x', String(columns), '-y', String(rows), shell);
  onTestFinished(() => tmux('kill-server'));

  const screen = {
    tmux,
    text: async (...flags) => (await tmux('capture-pane', '-p', ...flags)).trimEnd(),
    type: (text) => tmux('send-keys', '-l', '--', text),
    press: (...keys) => tmux('send-keys', ...keys),
    async run(line) {
      await screen.type(line);
      await screen.press('Enter');
    },
    /** Waits until the screen shows it, and gives the screen. */
    async shows(wanted) {
      let text = '';
      await expect.poll(async () => (text = await screen.text()), { timeout: 20_000 }).toMatch(wanted);
      return text;
    },
    resize: (newColumns, newRows) => tmux('resize-window', '-x', String(newColumns), '-y', String(newRows)),
  };
  await screen.shows(/\S/);
  return screen;
}
