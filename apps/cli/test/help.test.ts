import { expect, test } from 'vitest';
import { newCli } from './cli.js';

test('the help groups the commands by task, with the daily ones first and no internal one', async () => {
  const cli = newCli();
  const { stdout } = await cli.run('confer', '--help');
  expect(stdout).toMatch(
    /\nFind, read and pick up sessions:\n {2}pick .*\n {2}refer .*\n {2}search .*\nSet up:\n {2}setup /s,
  );
  expect(stdout).not.toMatch(/supervise|__complete/);
  expect((await cli.run('confer')).stdout).toBe(stdout);
  expect((await cli.run('confer', 'help')).stdout).toBe(stdout);
});

test.each([
  ['refer', 'refer'],
  ['vsearch', 'search'],
  ['flow run', 'flow run'],
  ['config', 'config'],
])('confer help %s is that command’s help', async (topic, name) => {
  const cli = newCli();
  const help = await cli.shell(`confer help ${topic}`);
  expect(help).toMatchObject({ exitCode: 0, stdout: (await cli.shell(`confer ${name} --help`)).stdout });
  expect(help.stdout).toContain(`confer ${name} `);
});

test.each([
  ['confer serach x', 'confer search'],
  ['confer help serach', 'confer search'],
  ['confer list', 'vrefer --list'],
  ['confer --list', 'vrefer --list'],
  ['confer rename x y', 'confer session rename'],
  ['confer vsearch x', 'vsearch'],
  ['confer flow rnu', 'confer flow run'],
  ['confer config lst', 'confer config list'],
  ['vflow stauts', 'vflow status'],
  ['vrefer --lsit', '--list'],
  ['vrefer x --maxtokens 5', '--max-tokens'],
  ['vrefer x -tools', '--tools'],
  ['vsearch x --agents=claude', '--agent'],
  ['vsearch x --hlep', '--help'],
])('%s is answered with "did you mean %s"', async (line, meant) => {
  expect(await newCli().shell(line)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(`did you mean ${meant}?`),
  });
});

test.each(['confer frobnicate', 'confer constructor', 'confer supervize', 'vrefer --zzz', 'vflow escalate'])(
  '%s, which is near nothing, gets no guess',
  async (line) => {
    const { exitCode, stderr } = await newCli().shell(line);
    expect(exitCode).not.toBe(0);
    expect(stderr).not.toMatch(/did you mean|\n +at /);
  },
);

test.each([
  ['confer --demo continue', 'options go after the command: confer <command> --demo'],
  ['confer blame cart.js --demo', 'this command works only on your own history'],
  ['vspawn --plan-execute --worktree-mode all x', '--worktree-mode takes none, shared or each, not "all"'],
])('%s is refused with "%s"', async (line, words) => {
  expect(await newCli().shell(line)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(words) });
});

test.each([
  ['vrefer stale --model haiku --demo', 'note: --model is ignored without --ask'],
  ['vrefer stale --range 3:3 --demo', 'note: --range 3:3 is empty: it stops before its second number'],
  ['vflow status --allow ls --demo', 'note: --allow is ignored here; it goes with vflow resume'],
  ['vflow log --timeout 5 --demo', 'note: --timeout is ignored here; it goes with vflow wait and watch'],
  ['confer export stale -o notes.pdf --demo', 'wrote notes.pdf, as markdown'],
])('%s works, and says "%s"', async (line, words) => {
  expect(await newCli().shell(line)).toMatchObject({ exitCode: 0, stderr: `${words}\n` });
});

test('a mistake in one of vflow’s actions shows the usage of that action alone', async () => {
  const usageOf = async (line) => (await newCli().shell(line)).stderr.match(/^usage: .*/gm);
  expect(await usageOf('vflow merge --sqash')).toEqual(['usage: vflow merge [workflow] [--squash] [--force]']);
  expect((await usageOf('vflow --sqash')).length).toBeGreaterThan(5);
});
