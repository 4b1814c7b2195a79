import { randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { eventually, HANG, isAlive, newTeam, PLAIN } from '../../../apps/cli/test/team.js';
import { openSqliteStore } from '../../store/src/index.js';

const SPAWN = "vspawn --plan-execute 'the task'";

async function forge({ conferHome }, treeId, entry) {
  const store = openSqliteStore(conferHome);
  const stream = `tree/${treeId}`;
  const keyed = [{ ...entry, key: randomUUID() }];
  expect(await store.journal.append(stream, (await store.journal.read(stream, 0)).length, keyed, new Date())).toBe(
    'appended',
  );
  await store.close();
}

test('a silent member is reminded once, and then the workflow is blocked', async () => {
  const team = newTeam({ ...PLAIN, 'the assignment': 'echo all done' });
  const { stdout, exitCode } = await team.shell(`${SPAWN} --wait`);
  expect({ exitCode, stdout }).toEqual({
    exitCode: 1,
    stdout: expect.stringMatching(/blocked.*twice with no handoff/s),
  });
  expect(team.turns('still owe')).toHaveLength(1);
});

test('a member that a permission stopped is reported with the flag that helps', async () => {
  const attempt = `case "$ARGS" in *'Bash(npm test:*)'*) ${PLAIN['the assignment']};; *) echo npm test --ci; exit 77;; esac`;
  const team = newTeam({ ...PLAIN, 'the assignment': attempt, 'was resumed': attempt });
  const { run } = await team.json(`${SPAWN} --wait`);
  const [help] = /vflow resume \S+ --allow 'npm test'/.exec(run.summary);
  expect((await team.json(`${help} --wait`)).run.state).toBe('completed');
});

test('a hang ends at the time limit, and rounds end at theirs', async () => {
  const team = newTeam({ ...PLAIN, 'the assignment': HANG });
  const { run, executor } = await team.json(`${SPAWN} --turn-timeout 5 --wait`);
  expect(run).toMatchObject({ state: 'blocked', summary: expect.stringContaining('time limit of 5 s') });
  expect(executor.state).toBe('crashed');
  expect(isAlive(team.turns('the assignment')[0].pid)).toBe(false);

  team.rewrite({ 'was resumed': PLAIN['the assignment'], 'the account': PLAIN['the task'] });
  const later = await team.json('vflow resume --turn-timeout 60 --max-rounds 1 --wait');
  expect(later.run).toMatchObject({ state: 'blocked', round: 1, summary: expect.stringContaining('--max-rounds 2') });
});

test("a failed start shows the agent's own error, and a dropped connection is retried", async () => {
  const team = newTeam({
    'the task': 'echo Please run /login; exit 1',
    flaky: 'test -f tried && echo through || { : > tried; echo Connection error; exit 1; }',
  });
  expect(await team.shell(SPAWN)).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('Please run /login') });
  expect(await team.json('vspawn --wait flaky')).toMatchObject({ completed: true, result: 'through' });
});

test.for(['supervisor', 'pid'])(
  'after kill -9 of the %s, no agent runs on, and resume repeats no handoff',
  async (victim) => {
    const team = newTeam({ ...PLAIN, 'the assignment': HANG });
    await team.shell(SPAWN);
    const turn = await team.turnWith('the assignment');
    process.kill(turn[victim], 'SIGKILL');
    await eventually(() => expect(isAlive(turn.pid)).toBe(false));
    await eventually(async () =>
      expect((await team.shell('vstat')).stdout).toMatch(/crashed +claude +the task \(executor\)/),
    );

    team.rewrite({ ...PLAIN, 'was resumed': PLAIN['the assignment'] });
    const { run } = await team.json('vflow resume --wait');
    expect(run).toMatchObject({ state: 'completed', round: 1 });
    const { handoffs } = await team.json(`vflow log ${run.id}`);
    expect(handoffs.map(({ action }) => action).filter((action) => !['block', 'resume'].includes(action))).toEqual([
      'dispatch',
      'report',
      'finish',
    ]);
  },
);

test('a report that was saved just before the supervisor died is not asked for again', async () => {
  const team = newTeam({ ...PLAIN, 'the assignment': `${PLAIN['the assignment']}; ${HANG}`, 'the account': HANG });
  await team.shell(SPAWN);
  process.kill((await team.turnWith('the account')).supervisor, 'SIGKILL');
  team.rewrite(PLAIN);
  expect((await team.json('vflow resume --wait')).run.state).toBe('completed');
  expect(team.turns('the assignment')).toHaveLength(1);
});

test('interrupting --wait only detaches, and stop ends the turn', async () => {
  const team = newTeam({ ...PLAIN, 'the assignment': HANG });
  const waiting = team.start(['vspawn', '--plan-execute', '--wait', 'the task']);
  let progress = '';
  waiting.stderr.on('data', (text) => {
    progress += text;
  });
  const { pid } = await team.turnWith('the assignment');
  await eventually(() => expect(progress).toContain('planner dispatch'));
  waiting.kill('SIGINT');
  const [stop] = /vflow stop \S+/.exec((await waiting).stderr);
  expect(isAlive(pid)).toBe(true);
  expect((await team.json(stop)).run.state).toBe('stopped');
  await eventually(() => expect(isAlive(pid)).toBe(false));
});

test('a forged finish changes nothing, and an unknown action is a version mismatch', async () => {
  const team = newTeam({ ...PLAIN, 'the task': "vflow block --text 'later'" });
  const { run } = await team.json(`${SPAWN} --wait`);
  const handoff = (action) => ({
    type: 'handoff',
    data: { runId: run.id, action, role: 'planner', by: run.plannerId, round: 0, text: 'x' },
  });
  await forge(team, run.id, handoff('finish'));
  expect((await team.json('vflow status')).run.state).toBe('blocked');
  await forge(team, run.id, handoff('escalate'));
  expect(await team.shell('vflow list')).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/"escalate".*upgrade Confer/s),
  });
});

test('a newer journal format is a version mismatch, and not an empty list', async () => {
  const team = newTeam({ ...PLAIN });
  await team.json(`${SPAWN} --wait`);
  await eventually(() => expect(isAlive(team.turns()[0].supervisor)).toBe(false));
  const path = join(team.conferHome, 'journal/journal.db');
  const database = readFileSync(path);
  // SQLite keeps user_version at this offset.
  database.writeUInt32BE(99, 60);
  writeFileSync(path, database);
  for (const line of ['vflow list', 'vstat', 'vtell --inbox'])
    expect(await team.shell(line)).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('has format 99') });
});

test('a suspended supervisor is not displaced, and the time asleep does not count', async () => {
  const team = newTeam({
    ...PLAIN,
    'the assignment': `until test -f go; do /bin/sleep 0.1; done; ${PLAIN['the assignment']}`,
  });
  await team.shell(`${SPAWN} --turn-timeout 8`);
  const { supervisor } = await team.turnWith('the assignment');
  await eventually(async () => expect((await team.json('vflow status')).planner.state).toBe('waiting'));
  process.kill(supervisor, 'SIGSTOP');
  await Promise.all([team.shell('vflow resume'), setTimeout(9000)]);
  process.kill(supervisor, 'SIGCONT');
  await team.shell(': > go');
  expect((await team.json('vflow wait')).run.state).toBe('completed');
  expect(team.turns('the assignment')).toHaveLength(1);
});

test('a handoff that is killed at any moment and sent again applies once', async () => {
  const team = newTeam({ ...PLAIN, 'the task': "vflow block --text 'later'", 'the account': '' });
  const { run } = await team.json(`${SPAWN} --wait`);
  const line = ['vflow', 'dispatch', run.id, '--round', '1', '--text', 'the assignment', '--as', run.plannerId];
  for (let timeout = 40; timeout < 400; timeout += 20) await team.start(line, { timeout, killSignal: 'SIGKILL' });
  expect(await team.start(line)).toMatchObject({ exitCode: 0, stderr: '' });
  await team.shell('vflow wait');
  const { handoffs } = await team.json('vflow log');
  expect(handoffs.map(({ action }) => action).filter((action) => action !== 'block')).toEqual(['dispatch', 'report']);
  expect(team.turns('the assignment')).toHaveLength(1);
});
