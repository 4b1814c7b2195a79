import { chmodSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { eventually, HANG, isAlive, newTeam, PLAIN } from '../../../apps/cli/test/team.js';

const SPAWN = "vspawn --plan-execute 'the task'";
const REPORT = PLAIN['the assignment'];
const LIMIT = `echo "You've hit your limit · resets 3pm"; exit 1`;
const UNTIL_GO = 'until test -f go; do /bin/sleep 0.1; done';

test.for([
  ['a person', ''],
  ["an agent's session", 'export CLAUDE_CODE_SESSION_ID=own-session;'],
])('%s can be the planner, and is never started', async ([, inside]) => {
  const team = newTeam({ 'the assignment': `: > done; ${REPORT}`, 'the account': "vflow accept --text 'the pass'" });
  team.session('own-session').talk('Let us plan', 'Yes');
  await team.makeRepository();
  const started = await team.shell(`${inside} ${SPAWN} --plan-agent self --review --worktree --check 'test -f done'`);
  const [dispatch] = /vflow dispatch.*END_OF_TEXT\n(?=\n)/s.exec(started.stdout);
  expect(team.turns()).toEqual([]);
  await team.shell(`${inside} ${dispatch.replace('<the assignment>', '# Plan\nthe assignment')}`);

  const waited = await team.shell(`${inside} vflow wait`);
  const { run, next, planner } = JSON.parse(waited.stdout);
  expect(waited.exitCode).toBe(0);
  expect({ run, planner }).toMatchObject({
    run: { state: 'summarizing', summary: 'the pass', check: { status: 'passed' } },
    planner: { kind: 'self', sessionId: inside ? 'own-session' : 'user' },
  });
  expect((await team.json(`${inside} ${next.command} --text Done`)).run.state).toBe('completed');
  expect((await team.json(`${inside} vflow merge`)).commit).toBe(run.commit);
  expect((await team.json(`${inside} vtell --inbox`)).messages).toEqual([]);
  expect(team.turns().map(({ session }) => session)).toEqual([run.executorId, run.reviewerId]);
});

test('a person plans a split workflow, and is shown each task that waits to be finished', async () => {
  const team = newTeam({ 'write a': `: > a; ${REPORT}`, 'write b': `test -f a && : > b; ${REPORT}` });
  const tasks = [
    { name: 'a', prompt: 'write a' },
    { name: 'b', prompt: 'write b', dependsOn: ['a'] },
  ];
  await team.makeRepository();
  await team.shell(`${SPAWN} --plan-agent self --split-tasks --worktree-mode each --check 'test -f a'
    vflow propose --text '${JSON.stringify({ tasks })}'; vflow confirm`);
  for (const _ of ['a', 'b', 'the whole']) {
    const { next } = await team.json('vflow wait');
    expect((await team.json(`${next.command} --text Fine`)).run.state).toBe('completed');
  }
  await team.shell('vflow merge');
  expect(await team.git('ls-files')).toBe('a\nb');
});

test('a usage limit is no crash, and next hands the role to another agent, with a briefing', async () => {
  const team = newTeam({
    ...PLAIN,
    'the assignment': `echo half > work.txt; ${LIMIT}`,
    'was resumed': `test -f work.txt && ${REPORT}`,
  });
  team.addCodex();
  await team.makeRepository();
  const { run, next, executor } = await team.json(`${SPAWN} --worktree --wait`);
  expect(run).toMatchObject({ state: 'blocked', summary: expect.stringContaining('has reached its usage limit') });
  expect(executor).toMatchObject({ state: 'waiting', limited: true });
  expect(next.command).toBe(`vflow resume ${run.id} --exec-agent codex`);
  team.session(team.turns('the assignment')[0].id).talk('the assignment', 'I chose a token bucket');

  const after = await team.json(`${next.command} --wait`);
  expect(after).toMatchObject({
    run: { state: 'completed', round: 1, config: { exec: { agent: 'codex' } } },
    executor: { kind: 'codex' },
  });
  expect(team.turns('was resumed')).toMatchObject([
    { kind: 'codex', prompt: expect.stringMatching(/You are the executor.*token bucket.*the task.*the assignment/s) },
  ]);
  expect((await team.json(`vtell ${run.executorId} hello`)).error.hint).toContain(after.run.executorId);
});

test.for([
  ['plan', 'the task', PLAIN['the task']],
  ['review', 'the account', "vflow accept --text 'the pass'"],
])('the %s role goes to another model in the middle of a turn', async ([role, cue, move]) => {
  const script = { ...PLAIN, 'the account': "vflow accept --text 'the pass'", 'the pass': PLAIN['the account'] };
  const team = newTeam({ ...script, [cue]: `case "$ARGS" in *'--model better'*) ${move};; *) ${HANG};; esac` });
  await team.shell(`${SPAWN} --review`);
  const { pid } = await team.turnWith(cue);
  expect((await team.json(`vflow resume --${role}-model better --wait`)).run.state).toBe('completed');
  expect(isAlive(pid)).toBe(false);
});

test('a plain spawn is handed to another agent too', async () => {
  const team = newTeam({ 'the task': `case "$ARGS" in exec*) echo carried on;; *) ${LIMIT};; esac` });
  team.addCodex();
  const { error } = await team.json("vspawn 'the task'");
  expect(error.code).toBe('limit');
  expect(await team.json(`${/vflow resume .*/.exec(error.hint)[0]} --wait`)).toMatchObject({
    completed: true,
    result: 'carried on',
  });
});

test('--from starts an agent where a session worked, with its briefing', async () => {
  const team = newTeam({ 'token bucket': 'pwd' });
  team.session('earlier-session', { cwd: team.cwd }).talk('Limit the checkout', 'I chose a token bucket');
  const { sessionId, result } = await team.json('cd ..; vspawn --from earlier-session --wait');
  expect(result).toBe(team.cwd);
  expect((await team.json(`vself ${sessionId}`)).session.name).toBe('Limit the checkout');
  await team.shell("vspawn --from earlier-session --wait 'now add tests'");
  expect(team.turns().at(-1).prompt).toMatch(/Limit the checkout.*token bucket.*now add tests\n$/s);
  expect((await team.json('vspawn --from nobody')).error.code).toBe('not_found');
});

test.for([
  ['--max-turns 1', PLAIN, /--max-turns \d+$/],
  ['--turn-timeout 3', { ...PLAIN, 'the assignment': `/bin/sleep 4; ${REPORT}` }, /--turn-timeout 6$/],
  [
    '',
    { ...PLAIN, 'the assignment': "vflow block --text 'which one?'", 'which one': '', 'your answer': REPORT },
    /--text '<your answer>'$/,
  ],
  [
    '',
    {
      ...PLAIN,
      'the assignment': `case "$ARGS" in *'Bash(npm test:*)'*) ${REPORT};; *) echo 'cd lib && npm test -- "a, b"'; exit 77;; esac`,
    },
    /\d --allow 'npm test'$|[a-f] --allow 'npm test'$/,
  ],
  [
    '',
    { ...PLAIN, 'the assignment': `echo "vtell --report --text '# Done'"; exit 77`, 'by itself': REPORT },
    /--text .*heredoc/,
  ],
])('next holds a command that gets past a block, case %#', async ([flags, script, ending]) => {
  const team = newTeam(script);
  const { run, next } = await team.json(`${SPAWN} ${flags} --wait`);
  expect([run.state, next.command]).toEqual(['blocked', expect.stringMatching(ending)]);
  team.rewrite({ 'was resumed': flags === '--max-turns 1' ? PLAIN['the account'] : script['the assignment'] });
  expect((await team.json(`${next.command} --wait`)).run.state).toBe('completed');
});

test('watch shows what a member does between the handoffs, once, and ends with the workflow', async () => {
  const team = newTeam({ ...PLAIN, 'the assignment': `${UNTIL_GO}; ${REPORT}` });
  await team.shell(SPAWN);
  const session = team
    .session((await team.turnWith('the assignment')).id)
    .talk('the assignment', 'Looking at the cart');
  const watching = team.start(['vflow', 'watch'], { cwd: team.cwd });
  let shown = '';
  watching.stdout.on('data', (text) => {
    shown += text;
  });
  await eventually(() => expect(shown).toContain('Looking at the cart'));
  session.tool('Bash', { command: 'npm test' }, 'ok');
  await eventually(() => expect(shown).toContain('npm test'));
  await team.shell(': > go');
  expect((await watching).stdout.split('\n===')[0].trim().split('\n')).toEqual([
    'round 1: planner dispatch: the assignment',
    '  executor (claude): Looking at the cart',
    '  executor (claude) ▸ Bash npm test',
    'round 1: executor report: the account',
    'round 1: planner finish: the summary',
  ]);
});

test('a role is refused where several hold it, or nobody', async () => {
  const tasks = ['a', 'b'].map((name) => ({ name, prompt: 'hang on' }));
  const team = newTeam({ 'the task': `vflow propose --text '${JSON.stringify({ tasks })}'`, 'hang on': HANG });
  await team.shell(`${SPAWN} --split-tasks; vflow wait; vflow confirm`);
  expect((await team.json('vtell executor hello')).error).toMatchObject({
    code: 'ambiguous',
    candidates: [{ name: 'a' }, { name: 'b' }],
  });
  expect((await team.json('vtell reviewer hello')).error.message).toContain('has no reviewer');
  expect((await team.json('vtell planner hello')).targetSessionId).toBe(team.turns()[0].session);
});

test.for([
  ['one long text', `{ type: 'result', is_error: true, result: 'broke ' + 'é\\\\"\\\\n'.repeat(3e6) }`, /^broke/],
  ['many short ones', `{ type: 'result', errors: Array(3e6).fill('no'), is_error: true }`, /too long to read/],
])('an error result of over 8 MiB is a failure: %s', async ([, record, words]) => {
  const team = newTeam({});
  const agent = `#!/usr/bin/env node\nconsole.log(JSON.stringify(${record}))`;
  await team.shell(`/bin/rm ${join(team.bin, 'claude')}`);
  writeFileSync(join(team.bin, 'claude'), agent, { mode: 0o755 });
  const { error } = await team.json("vspawn --wait 'the task'");
  expect(error.message.replace('claude could not be launched: ', '')).toMatch(words);
});

test('where a sandbox stops vspawn, it names the MCP tool', async () => {
  const team = newTeam({});
  mkdirSync(team.conferHome, { recursive: true, mode: 0o700 });
  chmodSync(team.conferHome, 0o500);
  expect((await team.shell("vspawn 'the task'")).stderr).toContain('MCP tool workflow_spawn');
});
