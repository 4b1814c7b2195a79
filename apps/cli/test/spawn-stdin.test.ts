import { expect, test } from 'vitest';
import { newTeam } from './team.js';

const promptsOf = (team) => team.turns().map(({ prompt }) => prompt);

test('piped text follows the task, also when its command pauses', async () => {
  const team = newTeam({});
  await team.shell("{ echo first; /bin/sleep 4; echo second; } | vspawn --wait 'the task'");
  expect(promptsOf(team)).toEqual(['the task\n\nfirst\nsecond\n']);
});

test('a command that is slow to begin is waited for after -', async () => {
  const team = newTeam({});
  await team.shell("{ /bin/sleep 4; echo late; } | vspawn --wait 'the task' -");
  expect(promptsOf(team)).toEqual(['the task\n\nlate\n']);
});

test.each([
  ['', 'the task\n'],
  ['notes', 'the task\n\nnotes\n'],
])('a stdin that stays open after %j does not hold the spawn up', async (written, prompt) => {
  const team = newTeam({});
  const running = team.start(['vspawn', '--wait', 'the task'], { input: undefined });
  running.stdin.write(written);
  expect(await running).toMatchObject({ exitCode: 0, stderr: expect.stringContaining('stdin was silent') });
  expect(promptsOf(team)).toEqual([prompt]);
});
