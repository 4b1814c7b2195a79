import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { newTeam, PLAIN } from '../../../apps/cli/test/team.js';
import { SECRET } from '../../../test/claude-history.js';

const propose = (...tasks) => `vflow propose --text '${JSON.stringify({ tasks })}'`;
const FINISH_TASKS = `for id in $(vflow list --json | node -p "[...new Set(fs.readFileSync(0, 'utf8').match(/vflow finish [0-9a-f-]+/g))].map(c => c.slice(13)).join(' ')"); do vflow finish $id --text 'fine'; done`;

test('a plain spawn takes its task from stdin, prints the reply, and is not run twice for one request id', async () => {
  const team = newTeam({ 'the task': 'echo the reply' });
  const line = `echo 'the task' | vspawn --wait --request-id ${randomUUID()}`;
  const { stdout, stderr, exitCode } = await team.shell(line);
  expect({ exitCode, stdout }).toEqual({ exitCode: 0, stdout: expect.stringMatching(/session: \S+\n+the reply\n$/) });
  expect(stderr).toContain('may edit files in its directory');
  expect((await team.shell(line)).stdout).toBe(stdout);
  expect(team.turns()).toMatchObject([{ prompt: 'the task\n' }]);
  expect((await team.shell(line.replace('the task', 'another'))).stderr).toContain('already used for another request');
});

test("a member's mistakes are explained in the commands that it has", async () => {
  const team = newTeam({ 'the task': 'vflow status --colour; true' });
  expect((await team.json("vspawn --wait 'the task'")).result).toMatch(/^vflow: unknown option.*usage: vflow status/s);
});

test('a review goes round until the latest report passes, and only the executor may edit', async () => {
  const team = newTeam({
    ...PLAIN,
    'the account': "vflow dispatch --text 'the changes'",
    'the changes': "echo 'the better one' | vtell --report --round 2",
    'the better one': "vflow accept --text 'the pass'",
    'the pass': "vflow finish --text 'the summary'",
  });
  const { run, next } = await team.json("vspawn --plan-execute --review --wait 'the task'");
  expect(run).toMatchObject({ state: 'completed', round: 2, reviewStatus: 'passed', summary: 'the summary' });
  expect(next).toBeNull();
  const { handoffs } = await team.json(`vflow log ${run.id.slice(0, 6)}`);
  expect(handoffs.map(({ role, action }) => `${role} ${action}`).join()).toBe(
    'planner dispatch,executor report,reviewer dispatch,executor report,reviewer accept,planner finish',
  );
  expect((await team.json(`vstat ${run.id.slice(0, 4).toUpperCase()}`)).sessions).toHaveLength(3);
  const editors = team.turns().filter(({ args }) => args.includes('acceptEdits'));
  expect(editors.map(({ session }) => session)).toEqual([run.executorId, run.executorId]);
  expect(editors[1].args).toContain('--resume');
  expect((await team.json(`vflow read-report ${run.id}`)).wire).toContain('the better one');
});

test('refusals name the role, state or round, and outsiders may list but not look inside', async () => {
  const team = newTeam({ ...PLAIN, 'the assignment': "vflow block --text 'stuck'", stuck: '' });
  team.session('outsider').talk('hello', 'hi');
  const { run, next } = await team.json("vspawn --plan-execute --wait 'the task'");
  expect(next).toMatchObject({ role: 'owner', command: `vflow resume ${run.id} --text '<your answer>'` });
  const refusal = async (line) => (await team.shell(line)).stderr;
  expect(await refusal(`vflow finish --text x --as ${run.executorId}`)).toMatch(
    /wrong role.*you may now: vtell --report --round 1/s,
  );
  expect(await refusal(`vflow finish --text x --as ${run.plannerId}`)).toMatch(/wrong state.*no report/);
  expect(await refusal(`vflow dispatch --round 1 --text x --as ${run.plannerId}`)).toMatch(/wrong round.*--round 2/);
  expect(await refusal(`vflow status ${run.id} --as outsider`)).toContain('not a member');
  expect(await refusal(`CONFER_SESSION_ID=${run.plannerId} vflow stop`)).toContain('does not prove it');
  expect(await refusal('vflow escalate')).toContain('version mismatch');
  await team.shell(`confer session archive ${run.executorId}`);
  expect((await team.shell(`vflow list ${run.executorId} --as outsider`)).stdout).toContain(run.id);
});

test('of 20 racing handoffs one wins, and its retry changes nothing', async () => {
  const team = newTeam({ ...PLAIN, 'the task': "vflow block --text 'later'", rival: '/bin/sleep 600' });
  const { run } = await team.json("vspawn --plan-execute --wait 'the task'");
  const dispatch = (at) => team.shell(`vflow dispatch --round 1 --text 'rival ${at}' --as ${run.plannerId}`);
  const results = await Promise.all(Array.from({ length: 20 }, (_, at) => dispatch(at)));
  expect(results.filter(({ stderr }) => /wrong (state|round)/.test(stderr))).toHaveLength(19);
  const winner = results.findIndex(({ exitCode }) => exitCode === 0);
  expect(JSON.parse((await dispatch(winner)).stdout).replayed).toBe(true);
  expect((await team.json('vflow log')).handoffs.map(({ text }) => text)).toEqual(['later', `rival ${winner}`]);
  await team.turnWith('rival');
}, 90_000);

test('work in a worktree is prepared, committed and can be merged, and what it leaves out is said', async () => {
  const team = newTeam({
    ...PLAIN,
    'the assignment': `test -f prepared && echo done > work.txt; ${PLAIN['the assignment']}`,
  });
  expect(await team.shell("vspawn --worktree 'the task'")).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('cannot make a worktree'),
  });
  await team.makeRepository();
  writeFileSync(join(team.cwd, 'draft.txt'), 'mine');
  const { stdout, stderr } = await team.shell(
    "vspawn --plan-execute --worktree --setup ': > prepared' --wait 'the task'",
  );
  expect(stderr).toContain('leave out 1 uncommitted change: draft.txt');
  expect(existsSync(join(team.cwd, 'work.txt'))).toBe(false);
  await team.shell(/git merge \S+/.exec(stdout)[0]);
  expect(['work.txt', 'draft.txt'].map((name) => readFileSync(join(team.cwd, name), 'utf8'))).toEqual([
    'done\n',
    'mine',
  ]);
  const failed = await team.shell("vspawn --worktree --setup 'echo no such package; exit 3' 'the task'");
  expect(failed).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('no such package') });
});

test('split tasks wait for confirmation and for each other, and a stopped one can be dropped', async () => {
  const team = newTeam({
    'the task': propose(
      { name: 'base', prompt: 'lay it' },
      { name: 'top', prompt: 'build on it', dependsOn: ['base'] },
      { name: 'doomed', prompt: 'give up' },
    ),
    'lay it': "echo base > base.txt; vtell --report --text 'a part'",
    'build on it': "/bin/cp base.txt top.txt && vtell --report --text 'a part'",
    'give up': 'vflow stop',
    'a part': FINISH_TASKS,
    'still owe': FINISH_TASKS,
    'All tasks are done': "vflow finish --text 'the summary'",
  });
  await team.makeRepository();
  await team.shell("vspawn --plan-execute --split-tasks --worktree-mode each 'the task'");
  expect((await team.json('vflow wait')).run.state).toBe('awaiting_confirmation');
  expect(team.turns()).toHaveLength(1);
  await team.shell('vflow confirm');
  const { tasks, run } = await team.json('vflow wait');
  expect([run, ...tasks.map((task) => task.run)].map(({ state }) => state)).toEqual([
    'executing',
    'completed',
    'completed',
    'stopped',
  ]);
  await team.shell(`vflow drop ${tasks[2].run.id}`);
  const end = await team.json(`vflow wait ${run.id}`);
  expect(end.run.state).toBe('completed');
  expect((await team.shell(`git show ${end.worktrees.at(-1).branch}:top.txt`)).stdout).toBe('base\n');
}, 90_000);

test('a proposal whose tasks go in a circle is refused', async () => {
  const team = newTeam({
    'the task': propose({ name: 'a', prompt: 'x', dependsOn: ['b'] }, { name: 'b', prompt: 'y', dependsOn: ['a'] }),
  });
  expect((await team.shell("vspawn --plan-execute --split-tasks --wait 'the task'")).stderr).toContain(
    'could never start',
  );
});

test('a launched session spawns within the limits and with no more rights, and vself shows the family, masked', async () => {
  const team = newTeam({
    'the task': "vspawn --allow rm 'the child' 2>&1; vspawn --wait 'the child' 2>&1",
    'the child': "vself --json > self.json; vspawn 'too deep' 2>&1; true",
  });
  const { result, sessionId } = await team.json(`vspawn --max-depth 2 --wait '${SECRET} the task'`);
  expect(result).toMatch(/cannot give permissions.*may be spawned 2 deep/s);
  const self = JSON.parse(readFileSync(join(team.cwd, 'self.json'), 'utf8'));
  expect(self).toMatchObject({ parent: { sessionId }, ancestors: [{ sessionId }] });
  const parent = await team.json(`vself ${sessionId}`);
  expect(parent.children).toMatchObject([{ sessionId: self.session.sessionId }]);
  expect(JSON.stringify(parent)).not.toContain(SECRET);
  expect(JSON.stringify(parent)).toContain('CONFER_SESSION_PROOF');
});
