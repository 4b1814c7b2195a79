import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { eventually, HANG, isAlive, newTeam, PLAIN } from '../../../apps/cli/test/team.js';
import { SECRET } from '../../../test/claude-history.js';
import { createConfer } from '../../core/src/index.js';

const REPORT = PLAIN['the assignment'];
const CHECK = `--check 'read word < work.txt; echo "found $word"; test $word = good'`;
/** The first attempt fails the check, and the second passes it. */
const MENDED = {
  ...PLAIN,
  'the assignment': `echo bad > work.txt; ${REPORT}`,
  'The check failed': `echo good > work.txt; ${REPORT}`,
};
const REVIEWED = {
  ...MENDED,
  'the assignment': `echo good > work.txt; ${REPORT}`,
  'the account': "vflow accept --text 'the pass'",
  'the pass': "vflow finish --text 'the summary'",
};
const story = async (team, id) => (await team.json(`vflow log ${id}`)).handoffs.map(({ action }) => action).join(' ');

test.for(['--worktree', '--no-worktree', 'no repository'])(
  'a failed check goes back to the executor, and only a pass completes: %s',
  async (place) => {
    const team = newTeam(MENDED);
    if (place !== 'no repository') await team.makeRepository();
    const flag = place.startsWith('--') ? place : '';
    const { stdout, stderr, exitCode } = await team.shell(`vspawn --plan-execute ${flag} ${CHECK} --wait 'the task'`);
    expect(exitCode, stdout + stderr).toBe(0);
    expect(stderr).toContain('with your rights and in no sandbox');
    const { run } = await team.json('vflow status');
    expect(await story(team, run.id)).toBe('dispatch report fail dispatch report pass finish');
    expect(team.turns('The check failed')).toMatchObject([
      { prompt: expect.stringMatching(/exited with 1.*found bad/s) },
    ]);
    expect(team.turns('the account')).toHaveLength(1);
    expect(run.check).toMatchObject({ status: 'passed', commit: run.commit, exitCode: 0, output: 'found good' });
    if (!flag) return;
    expect(stdout).toContain(`check: passed at ${run.commit.slice(0, 8)}`);
    expect(await team.git(`show ${run.commit}:work.txt`)).toBe('good');
    // Nothing is committed or staged for the user.
    expect(await team.git('log --format=%s')).toBe('Start');
    expect(await team.git('status --short')).toBe(flag === '--worktree' ? '' : '?? work.txt');
  },
);

test('a check that keeps failing blocks at the round limit, and next gets past that', async () => {
  const team = newTeam({ ...MENDED, 'The check failed': REPORT });
  const { run, next } = await team.json(`vspawn --plan-execute ${CHECK} --max-rounds 2 --wait 'the task'`);
  expect(run).toMatchObject({ state: 'blocked', round: 2, check: { status: 'failed', exitCode: 1 } });
  expect((await team.shell(`vflow finish --text x --as ${run.plannerId}`)).exitCode).toBe(1);
  team.rewrite(MENDED);
  expect((await team.json(`${next.command} --wait`)).run).toMatchObject({ state: 'completed', round: 3 });
});

test('checks run in order and within their time, their output is masked, and a wrong one can be changed', async () => {
  const team = newTeam({ ...MENDED, 'The check failed': REPORT, 'was resumed': REPORT });
  writeFileSync(join(team.cwd, 'key'), `${SECRET}\n`);
  const checks = `--check 'echo $$ > pid' --check 'echo $$ > pid; /bin/cat key; ${HANG}' --check ': > never'`;
  const { run } = await team.json(`vspawn --plan-execute ${checks} --check-timeout 1 --max-rounds 1 --wait 'the task'`);
  expect(run.check).toMatchObject({
    status: 'failed',
    output: expect.stringMatching(/^\[redacted\]\n.*time limit of 1 s/),
  });
  expect(readFileSync(join(team.conferHome, 'journal/journal.db'), 'latin1')).not.toContain(SECRET);
  expect(existsSync(join(team.cwd, 'never'))).toBe(false);
  expect(isAlive(Number(readFileSync(join(team.cwd, 'pid'), 'utf8')))).toBe(false);
  expect((await team.json('vflow resume --check true --max-rounds 2 --wait')).run.state).toBe('completed');
});

test('a plain spawn is checked by the setting, and its agent can neither set nor change a check', async () => {
  const team = newTeam({
    'the task':
      '{ vspawn --no-check child; vspawn --check true child; vflow resume $CONFER_SESSION_ID --check true; } > said 2>&1; true',
    'The check failed': ': > mended',
  });
  await team.shell("confer config set spawn.check 'test -f mended'");
  expect(await team.json("vspawn --wait 'the task'")).toMatchObject({ completed: true, check: { status: 'passed' } });
  expect(readFileSync(join(team.cwd, 'said'), 'utf8')).toMatch(/(cannot set or change a check.*){2}wrong role/s);
  expect(await team.json("vspawn --no-check --wait 'other'")).toMatchObject({ completed: true, check: null });

  const failed = await team.json("vspawn --check 'test -f later' --max-rounds 2 --wait 'other'");
  expect(failed).toMatchObject({ completed: false, check: { status: 'failed' } });
  team.rewrite({ 'The check failed': ': > later' });
  expect(await team.json(`${/vflow resume .*/.exec(failed.error)[0]} --wait`)).toMatchObject({ completed: true });
});

test.for(['--worktree', '--no-worktree'])('what a check leaves behind is no part of the work: %s', async (flag) => {
  const team = newTeam(REVIEWED);
  await team.makeRepository();
  const { run } = await team.json(
    `vspawn --plan-execute --review ${flag} --check 'echo $$ > coverage' --wait 'the task'`,
  );
  expect(await story(team, run.id)).toBe('dispatch report pass accept finish');
  expect(await team.git(`ls-tree --name-only ${run.commit}`)).toBe('work.txt');
});

test('the reviewer gets the assignment, the steering, the check and a diff that shows the work', async () => {
  const team = newTeam({ ...REVIEWED, 'the assignment': HANG, 'mind the cache': REVIEWED['the assignment'] });
  await team.makeRepository();
  await team.shell(`vspawn --plan-execute --review --worktree ${CHECK} 'the task'`);
  await team.turnWith('the assignment');
  expect(await team.seen('vtell executor --steer mind the cache')).toBe(
    'sent, and interrupting the turn of executor\n',
  );
  const { run } = await team.json('vflow wait');
  expect(run).toMatchObject({ state: 'completed', review: { status: 'passed', commit: run.commit } });
  const [{ prompt }] = team.turns('You are the reviewer');
  expect(prompt).toMatch(/the task.*the assignment.*mind the cache.*check passed.*found good.*the account/s);
  expect(await team.git(/git (diff \w+ \w+)/.exec(prompt)[1])).toContain('+good');
  // The planner hears of the review with the turn in which it finishes.
  const planners = team.turns().filter(({ session }) => session === run.plannerId);
  expect(planners.map((turn) => turn.prompt.includes('goes to the reviewer'))).toEqual([false, true]);
});

test('work that changes between its review and its finish is checked and reviewed again', async () => {
  const byHand = 'test -f late || { : > late; git add late; git commit -qm Late; }';
  const team = newTeam({ ...REVIEWED, 'the pass': `${byHand}; ${REVIEWED['the pass']}; true` });
  await team.makeRepository();
  const { run } = await team.json(`vspawn --plan-execute --review --worktree ${CHECK} --wait 'the task'`);
  expect(await story(team, run.id)).toBe('dispatch report pass accept commit pass accept finish');
  expect([run.check.commit, run.review.commit]).toEqual(Array(2).fill(await team.git(`rev-parse ${run.branch}`)));
});

test('a later commit makes the review stale in every view, merge refuses it, and resume has it judged again', async () => {
  const team = newTeam({ ...REVIEWED, 'one more thing': 'echo more > more.txt' });
  await team.makeRepository();
  const { run } = await team.json(`vspawn --plan-execute --review --worktree ${CHECK} --wait 'the task'`);
  const byHand = () => team.git(`-C ../shop.worktrees/* commit -qm Late --allow-empty`);
  const byExecutor = () => team.shell(`vtell ${run.executorId} one more thing; vflow wait`);
  for (const change of [byHand, byExecutor]) {
    await change();
    const stale = { reviewStatus: 'pending', review: { status: 'stale' }, check: { status: 'stale' } };
    expect((await team.json('vflow status')).run).toMatchObject(stale);
    expect((await team.json('vflow list')).workflows[0].run).toMatchObject(stale);
    expect(await team.seen('vflow status')).not.toContain('passed');
    const { error } = await team.json('vflow merge');
    expect(error.message).toContain('check and review are stale');
    const again = await team.json(/vflow resume \S+ --wait/.exec(error.hint)[0]);
    expect(again.run).toMatchObject({ state: 'completed', review: { status: 'passed' }, check: { status: 'passed' } });
  }
  await team.shell('vflow merge');
  expect(await team.git('ls-files')).toBe('more.txt\nwork.txt');
}, 90_000);

test('work that is blocked before its check is shown to no reviewer', async () => {
  const team = newTeam({
    ...REVIEWED,
    'the assignment': `${REVIEWED['the assignment']}; vflow block --text 'one doubt'`,
    'one doubt': '',
  });
  const { run } = await team.json(`vspawn --plan-execute --review ${CHECK} --wait 'the task'`);
  expect([run.state, team.turns('You are the reviewer')]).toEqual(['blocked', []]);
  team.rewrite({ 'was resumed': REVIEWED['the account'] });
  expect((await team.json('vflow resume --wait')).run).toMatchObject({
    state: 'completed',
    check: { status: 'passed' },
  });
});

test('a check that its supervisor died in is ended and run again, and every view says so meanwhile', async () => {
  const team = newTeam(PLAIN);
  await team.shell(`vspawn --plan-execute --check 'test -f pid || { echo $$ > pid; ${HANG}; }' 'the task'`);
  await eventually(() => expect(existsSync(join(team.cwd, 'pid'))).toBe(true));
  expect(await team.json('vflow status')).toMatchObject({ run: { check: { status: 'running' } }, next: null });
  process.kill(team.turns()[0].supervisor, 'SIGKILL');
  await eventually(() => expect(isAlive(Number(readFileSync(join(team.cwd, 'pid'), 'utf8')))).toBe(false));
  const { run, next } = await team.json('vflow status');
  expect(next.command).toBe(`vflow resume ${run.id}`);
  const stalled = { stalled: true, next };
  expect((await team.json('vflow list')).workflows).toMatchObject([stalled]);
  const confer = createConfer({ home: team.home });
  expect((await confer.browseWorkflows()).workflows).toMatchObject([stalled]);
  await confer.close();
  expect((await team.json(`${next.command} --wait`)).run.state).toBe('completed');
});
