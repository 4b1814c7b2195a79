import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { addProgram, addScriptFile, isAlive, systemProgram } from '../../../test/programs.js';
import { newCli } from './cli.js';

const MEMBER = join(import.meta.dirname, 'member.cjs');

export const PLAIN = {
  'the task': "vflow dispatch --text 'the assignment'",
  'the assignment': "vtell --report --text 'the account'",
  'the account': "vflow finish --text 'the summary'",
};
export const HANG = '/bin/sleep 600';
export const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 50 });

export { isAlive };

/** macOS has BSD's `script`, which takes other arguments, and echoes the end of its input. */
function onTerminal(line) {
  const script = systemProgram('script');
  if (process.platform === 'darwin') return `${script} -q /dev/null /bin/sh -c "${line}" </dev/null`;
  return `${script} -qec "${line}" /dev/null`;
}

/** The commands, with git and a scripted `claude` on their PATH. */
export function newTeam(script) {
  const cli = newCli();
  const cwd = join(cli.home, 'shop');
  mkdirSync(cwd);
  addScriptFile(cli.bin, 'claude', MEMBER);
  addProgram(cli.bin, 'git');
  const rewrite = (changes) => writeFileSync(join(cli.home, 'script.json'), JSON.stringify({ ...script, ...changes }));
  rewrite();
  const log = join(cli.home, 'turns.jsonl');
  const turns = (words = '') =>
    (existsSync(log) ? readFileSync(log, 'utf8').split('\n').slice(0, -1) : [])
      .map((line) => JSON.parse(line))
      .filter(({ prompt }) => prompt.includes(words));
  onTestFinished(() => {
    for (const { supervisor } of turns()) if (isAlive(supervisor)) process.kill(supervisor, 'SIGKILL');
  });
  const shell = (line) => cli.shell(line, { cwd });

  return {
    ...cli,
    cwd,
    rewrite,
    turns,
    shell,
    addCodex: () => addScriptFile(cli.bin, 'codex', MEMBER),
    /** What git prints, in the user's own directory. */
    git: async (line) => (await shell(`git ${line}`)).stdout.trim(),
    /** A command's readable view, which it prints only on a terminal. */
    seen: async (line) =>
      (await shell(`NO_COLOR=1 ${onTerminal(line)}`)).stdout.replace('^D\b\b', '').replaceAll('\r', ''),
    async json(line) {
      const { stdout, stderr } = await shell(`${line} --json`);
      expect(stdout, stderr).not.toBe('');
      return JSON.parse(stdout);
    },
    /** The first turn whose message holds these words, once it has begun. */
    async turnWith(words) {
      await eventually(() => expect(turns(words)).not.toEqual([]));
      return turns(words)[0];
    },
    makeRepository: () =>
      shell(
        'git init -qb main; git config user.name Dev; git config user.email dev@localhost; git commit -qm Start --allow-empty',
      ),
  };
}
