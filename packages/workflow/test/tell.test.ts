import { expect, test } from 'vitest';
import { eventually, HANG, isAlive, newTeam } from '../../../apps/cli/test/team.js';

test('a session that a person drives is never started, and reads its inbox once', async () => {
  const team = newTeam({});
  team.session('3f2a9c1e-0000-4000-8000-000000000001').talk('Tidy the cart', 'Done');
  expect((await team.shell('vtell Tidy hello')).exitCode).not.toBe(0);
  expect(await team.json("vtell 'Tidy the cart' mind the cache")).toMatchObject({
    delivery: 'retained',
    deliveredAt: null,
  });
  const inbox = 'vtell --inbox --as 3f2a9c1e';
  expect((await team.json(inbox)).messages).toMatchObject([
    { text: 'mind the cache', deliveredAt: expect.any(String), answeredAt: null },
  ]);
  expect((await team.shell(inbox)).stdout).toBe('no messages\n');
  await team.shell('vtell user will do --as 3f2a9c1e');
  expect((await team.json(`${inbox} --all`)).messages).toMatchObject([{ answeredAt: expect.any(String) }]);
  expect(team.turns()).toEqual([]);
});

test('a message waits for the running turn, and --steer interrupts it', async () => {
  const team = newTeam({ 'the task': HANG, 'change course': 'echo changed' });
  const { sessionId } = await team.json("vspawn 'the task'");
  expect((await team.json(`vtell ${sessionId} no hurry`)).delivery).toBe('queued');
  expect((await team.json('vstat')).sessions).toMatchObject([{ sessionId, state: 'working' }]);
  expect((await team.json(`vtell ${sessionId} --steer change course`)).delivery).toBe('steered');
  expect((await team.shell(`vstat --follow ${sessionId}`)).stdout).toContain('all 1 sessions are idle');
  const [first, second] = team.turns();
  expect(isAlive(first.pid)).toBe(false);
  expect(second).toMatchObject({
    prompt: expect.stringMatching(/no hurry.*change course/s),
    args: expect.arrayContaining(['--resume']),
  });
});

test('vstat --wait returns at the next change', async () => {
  const team = newTeam({ 'the task': 'until test -f go; do /bin/sleep 0.1; done' });
  await team.json("vspawn 'the task'");
  expect((await team.json('vstat --wait --timeout 1')).sessions).toMatchObject([{ state: 'working' }]);
  const waiting = team.json('vstat --wait --timeout 10');
  await team.shell(': > go');
  expect((await waiting).sessions).toMatchObject([{ state: 'waiting' }]);
  await eventually(() => expect(isAlive(team.turns()[0].supervisor)).toBe(false));
});
