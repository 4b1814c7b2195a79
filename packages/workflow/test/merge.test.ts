import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HANG, newTeam, PLAIN } from '../../../apps/cli/test/team.js';

const REPORT = "vtell --report --text 'a part'";
const FINISH_TASKS = `for id in $(vflow list --json | node -p "[...new Set(fs.readFileSync(0, 'utf8').match(/vflow finish [0-9a-f-]+/g))].map(c => c.slice(13)).join(' ')"); do vflow finish $id --text 'fine'; done; true`;

async function newRepository(script) {
  const team = newTeam(script);
  await team.makeRepository();
  await team.shell('echo old > shared.txt; git add .; git commit -qm Base');
  return { ...team, read: (name) => readFileSync(join(team.cwd, name), 'utf8') };
}

/** Runs a split workflow, each task in its own worktree, until it ends or needs its owner. */
async function runSplit(tasks, script, flags = '') {
  const team = await newRepository({
    'the task': `vflow propose --text '${JSON.stringify({ tasks })}'`,
    'a part': FINISH_TASKS,
    'still owe': FINISH_TASKS,
    'All tasks are done': "vflow finish --text 'the summary'",
    ...script,
  });
  await team.shell(`vspawn --plan-execute --split-tasks --worktree-mode each ${flags} 'the task'; vflow wait`);
  const proposal = await team.seen('vflow status');
  await team.shell('vflow confirm');
  return { team, proposal, status: await team.json('vflow wait') };
}

test('work is named after its task, and is seen, merged and cleaned with no id', async () => {
  const team = await newRepository({
    ...PLAIN,
    'the assignment': `printf 'a\\r\\n' > work.txt; ${PLAIN['the assignment']}`,
  });
  const { run, worktrees } = await team.json(
    "printf 'the task' | vspawn --plan-execute --worktree --wait 'Add rate limiting: für alle!'",
  );
  expect(worktrees).toMatchObject([
    { branch: expect.stringMatching(/^confer\/add-rate-limiting-für-alle-\w{8}$/), state: 'unmerged' },
  ]);
  expect((await team.json('vstat')).sessions.map(({ name }) => name).sort()).toEqual(
    ['executor', 'planner'].map((role) => `Add rate limiting: für alle! (${role})`),
  );
  expect((await team.shell('vflow diff')).stdout).toContain('+a\r\n');
  expect((await team.shell('vflow diff --stat')).stdout).toMatch(/work.txt \| 1 \+\n 1 file changed/);
  expect(await team.json('vflow clean --yes')).toMatchObject({
    removed: [],
    kept: [{ reason: expect.stringContaining('not merged') }],
  });

  writeFileSync(join(team.cwd, 'shared.txt'), 'mine');
  expect(await team.json('vflow merge')).toMatchObject({ into: 'main', commit: run.commit });
  expect(await team.git('log -1 --format=%s')).toBe('Add rate limiting: für alle!');
  expect(team.read('shared.txt')).toBe('mine');
  expect((await team.json('vflow status')).worktrees[0].state).toBe('merged');
  expect((await team.json('vflow merge')).branches).toEqual([]);

  const draft = join(worktrees[0].path, 'draft.txt');
  writeFileSync(draft, 'not yet');
  await team.git('config status.showUntrackedFiles no');
  expect((await team.json('vflow clean --yes')).kept).toMatchObject([{ reason: 'it has uncommitted work: draft.txt' }]);
  await team.shell(`/bin/rm ${draft}`);
  expect(await team.shell('vflow clean')).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('add --yes') });
  expect((await team.json('vflow clean --yes')).removed).toHaveLength(1);
  expect([existsSync(`${team.cwd}.worktrees`), await team.git('branch')]).toEqual([false, '* main']);
  expect(await team.seen('vflow status')).toContain('was merged into main, and is gone');
  expect((await team.shell('vflow diff --stat')).stdout).toContain('work.txt');
});

test('a squash is one commit and counts as merged, until it is undone', async () => {
  const team = await newRepository({ 'the task': 'echo 1 > one; git add .; git commit -qm One; echo 2 > two' });
  await team.shell("vspawn --worktree --wait 'the task'; echo new > shared.txt; git commit -qam Mine");
  await team.shell('vflow merge --squash');
  expect(await team.git('log --format=%s')).toBe('the task\nMine\nBase\nStart');
  await team.git('reset -q --hard HEAD^');
  expect((await team.json('vflow clean --yes')).removed).toEqual([]);
  await team.shell('vflow merge --squash; echo later > two; git commit -qam Later');
  expect((await team.json('vflow merge')).branches).toEqual([]);
  expect((await team.json('vflow clean --all --yes')).removed).toHaveLength(1);
});

test("a conflict, or a change of the user's in the way, leaves everything as it was", async () => {
  const team = await newRepository({ 'the task': 'echo theirs > shared.txt; : > extra' });
  await team.shell("vspawn --worktree --wait 'the task'; echo mine > shared.txt; git config merge.autoStash true");
  const look = async () => [
    await team.git('status --short'),
    await team.git('rev-parse HEAD'),
    team.read('shared.txt'),
  ];
  for (const [step, words] of [
    ['true', 'would be overwritten'],
    ['git commit -qam Mine; : > new; git add new', 'conflicts in shared.txt'],
  ]) {
    await team.shell(step);
    const before = await look();
    expect(await team.shell('vflow merge')).toMatchObject({ exitCode: 1, stderr: expect.stringContaining(words) });
    expect(await look()).toEqual(before);
  }
});

test('unfinished or unchecked work is merged only by force, and never by its agent', async () => {
  const team = await newRepository({ 'the task': 'echo x > work.txt; vflow merge --force 2>&1; true', busy: HANG });
  const { result } = await team.json("vspawn --worktree --check false --max-rounds 1 --wait 'the task'");
  expect(result).toContain('merge is for the owner');
  expect((await team.json('vflow merge')).error.message).toContain('the check failed');
  expect((await team.json('vflow merge --force')).warnings[0]).toContain('merged although');
  await team.shell('vspawn --worktree busy');
  expect((await team.json('vflow merge')).error.message).toContain('its session is working');
  expect((await team.json('vflow clean --yes')).kept).toMatchObject([{ reason: 'its agents are still at work' }]);
});

test("without a worktree, diff shows the agent's changes and not the user's earlier ones", async () => {
  const team = await newRepository({ 'the task': 'echo theirs > work.txt; /bin/rm notes' });
  await team.shell("echo mine > shared.txt; echo draft > notes; vspawn --wait 'the task'");
  expect((await team.shell('vflow diff')).stdout.match(/^[+-]\w.*/gm)).toEqual(['-draft', '+theirs']);
  expect((await team.json('cd ..; vflow diff')).error.code).toBe('not_found');
});

test.for([
  ['hidden untracked files', 'git config status.showUntrackedFiles no', 'echo x > new.txt'],
  ["the agent's own branch", '', 'git checkout -qb feature; echo x > new.txt'],
  ['a detached HEAD', '', 'git checkout -q --detach; echo x > new.txt; git add .; git commit -qm New'],
])('the work is on the branch despite %s', async ([, setUp, work]) => {
  const team = await newRepository({ 'the task': work });
  await team.shell(setUp);
  const { worktrees } = await team.json("vspawn --worktree --wait 'the task'");
  expect(await team.git(`diff --name-only main ${worktrees[0].branch}`)).toBe('new.txt');
});

test.for([
  ['git checkout -qb side; : > new; git add .; git commit -qm New; git checkout -q -', /on the branch side/],
  ['git checkout -qb older HEAD^; : > new', /on the branch older, in \S+, which does not continue/],
  [
    'git -c protocol.file.allow=always submodule -q update --init; echo fix >> lib/a',
    /submodule lib has uncommitted changes/,
  ],
])('work that is not on the branch is pointed to, and neither merged nor cleaned away: %s', async ([work, words]) => {
  const team = await newRepository({ 'the task': `PATH=$PATH:/usr/bin; ${work}` });
  await team.shell(`PATH=$PATH:/usr/bin; git init -q ../lib; : > ../lib/a; git -C ../lib add .
    git -C ../lib -c user.name=D -c user.email=d@localhost commit -qm Lib
    git -c protocol.file.allow=always submodule -q add ../lib lib; git commit -qm Lib`);
  expect((await team.shell("vspawn --worktree --wait 'the task'")).stdout).toMatch(words);
  expect((await team.json('vflow merge')).error.message).toMatch(words);
  const { removed } = await team.json('vflow clean --yes');
  // A branch that the agent made stays when the worktree goes.
  expect(removed.length === 0 || (await team.git('show side:new; echo $?')) === '0').toBe(true);
});

const RIVALS = [
  { name: 'left', prompt: 'write left' },
  { name: 'right', prompt: 'write right' },
];
const RIVALRY = {
  'write left': `echo left > shared.txt; ${REPORT}`,
  'write right': `echo right > shared.txt; ${REPORT}`,
};

test('conflicting dependencies go to the executor, markers block it, and the resolved whole merges', async () => {
  const both = { name: 'both', prompt: 'join them', dependsOn: ['left', 'right'] };
  const { team, status, proposal } = await runSplit([both, ...RIVALS], {
    ...RIVALRY,
    'join them': `: > joined; ${REPORT}`,
  });
  expect(proposal).toContain('both (claude): join them\n    - after left\n    - after right\n');
  expect(team.turns('join them').at(-1).prompt).toMatch(/conflict, in: shared.txt.*Resolve the conflict/);
  const [{ run: task }] = status.tasks;
  expect(task).toMatchObject({
    state: 'blocked',
    summary: expect.stringContaining('conflict markers remain in shared.txt'),
  });
  expect(await team.git("log --all --format=%s -G'<<<<<<<'")).toBe('');
  expect(status.next).toMatchObject({ role: 'owner', sessionId: 'user', command: `vflow resume ${task.id}` });
  expect(await team.seen('vflow list')).toContain('waiting for its owner');

  team.rewrite({ 'cannot be taken': `echo both > shared.txt; ${REPORT}` });
  await team.shell(status.next.command);
  expect((await team.json(`vflow wait ${status.run.id}`)).run.state).toBe('completed');
  expect((await team.json('vflow merge')).branches).toEqual([task.branch]);
  expect([team.read('shared.txt'), await team.git('ls-files')]).toEqual(['both\n', 'joined\nshared.txt']);
  expect(await team.json('vflow clean --yes')).toMatchObject({ removed: { length: 4 }, kept: [] });
}, 90_000);

test('split tasks are merged in order, and none of them when a later one conflicts', async () => {
  const { team, status } = await runSplit(RIVALS, RIVALRY);
  expect((await team.json('vflow merge')).error.message).toContain(
    `${status.tasks[1].run.branch} conflicts in shared.txt`,
  );
  expect([await team.git('log -1 --format=%s'), await team.git('status --short')]).toEqual(['Base', '']);
}, 90_000);

test('with a check, the tasks are put together and checked as a whole', async () => {
  const script = {
    'write left': `echo left > shared.txt; : > left; ${REPORT}`,
    'write right': `echo right > shared.txt; : > right; ${REPORT}`,
    'Resolve that': `echo both > shared.txt; ${REPORT}`,
    'The check failed': `: > glue; ${REPORT}`,
  };
  const check = "--check 'test ! -f left || test ! -f right || test -f glue'";
  const { team, status } = await runSplit(RIVALS, script, check);
  expect(status.run).toMatchObject({ state: 'completed', check: { status: 'passed' } });
  expect((await team.json('vflow merge')).commit).toBe(status.run.check.commit);
  expect([team.read('shared.txt'), await team.git('ls-files')]).toEqual(['both\n', 'glue\nleft\nright\nshared.txt']);
}, 90_000);
