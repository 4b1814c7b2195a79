import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { eventually, HANG, newTeam, PLAIN } from '../../../apps/cli/test/team.js';

test('with no workflow, a bare wait or status takes the latest plain spawn here', async () => {
  const team = newTeam({ 'a chore': 'echo done' });
  await team.json("vspawn 'a chore'");
  const { sessionId } = await team.json("vspawn 'a chore again'");
  expect(await team.json('vflow wait')).toMatchObject({ sessionId, completed: true, result: 'done' });
  expect(await team.json('vflow status')).toMatchObject({ sessionId });
  expect((await team.shell('cd .. && vflow status')).stderr).toContain('you are in no open workflow');
});

test('an ended workflow is not shown without a word when a plain spawn came after it', async () => {
  const team = newTeam({ ...PLAIN, 'a chore': 'echo done' });
  await team.json("vspawn --wait 'a chore'");
  const { run } = await team.json("vspawn --plan-execute --wait 'the task'");
  expect((await team.shell('vflow status')).stderr).toBe('');

  const { sessionId } = await team.json("vspawn --wait 'a chore'");
  const { stdout, stderr } = await team.shell('vflow wait');
  expect(JSON.parse(stdout).run.id).toBe(run.id);
  expect(stderr).toContain(`the latest work here is a plain spawn; to follow it: vflow wait ${sessionId}`);
});

test('vflow stop gives the command that ends a plain spawn’s turn', async () => {
  const team = newTeam({ 'a chore': HANG, stop: 'echo stopped' });
  const { sessionId } = await team.json("vspawn 'a chore'");
  const { error } = await team.json(`vflow stop ${sessionId.slice(0, 8)}`);
  expect(error).toMatchObject({ code: 'not_found', message: expect.stringContaining('is a plain spawn') });
  await team.shell(error.hint.split('to stop it: ')[1]);
  expect(await team.json(`vflow wait ${sessionId}`)).toMatchObject({ result: 'stopped' });
});

test('Ctrl-C while an agent starts says that the work goes on, and how to see it', async () => {
  const team = newTeam({ 'a chore': 'echo done' });
  await team.makeRepository();
  const go = join(team.home, 'go');
  const setup = `for i in 1 2 3 4 5 6 7 8 9; do for j in 1 2 3 4 5 6; do test -f ${go} || /bin/sleep 0.5; done; done`;
  const spawning = team.start(['vspawn', '--worktree', '--setup', setup, 'a chore'], { cwd: team.cwd });
  await eventually(async () => expect((await team.json('vstat')).sessions).toHaveLength(1));
  spawning.kill('SIGINT');
  const { stderr, signal } = await spawning;
  writeFileSync(go, '');
  expect(signal).toBe('SIGINT');
  const [, id] = /goes on; to see it: vflow status (\S+)/.exec(stderr);
  expect(await team.json(`vflow wait ${id}`)).toMatchObject({ completed: true });
});

test('a worktree of a repository without a commit is refused in plain words', async () => {
  const team = newTeam({});
  expect((await team.json("vspawn --worktree 'a chore'")).error.message).toContain('not a git repository');
  await team.git('init -q');
  expect((await team.json("vspawn --worktree 'a chore'")).error).toMatchObject({
    message: expect.stringMatching(/: its branch has no commit yet$/),
    hint: 'commit your files first, or leave out --worktree',
  });
});

test('an error that the agent recovers from does not fail its turn', async () => {
  const team = newTeam({});
  const said = (message) => ({ type: 'message_end', message: { role: 'assistant', content: [], ...message } });
  const events = [said({ errorMessage: 'a hiccup' }), said({ content: [{ text: 'done' }] })];
  const lines = events.map((event) => `echo '${JSON.stringify(event)}'`);
  writeFileSync(join(team.bin, 'pi'), ['#!/bin/sh', ...lines].join('\n'), { mode: 0o755 });
  expect(await team.json("vspawn --agent pi --wait 'a chore'")).toMatchObject({ completed: true, result: 'done' });
});
