import { expect, test } from 'vitest';
import { newCli } from './cli.js';
import { lacksTmux, openScreen } from './screen.js';
import { newTeam, PLAIN } from './team.js';

function withHistory() {
  const cli = newCli();
  cli.session('shop-session').talk('Round it.').reply('Rounded.', { input: 150_000, output: 10_000 });
  cli
    .session('wide-session', { cwd: '/work/a/very/long/way/down/to/the/倉庫', time: '2026-03-02T10:00:00Z' })
    .talk('ラベル')
    .reply('Done.', { input: 50_000, output: 10_000 })
    .reply('And.', { model: 'okapi-1', input: 5, output: 5 });
  cli.session('silent-session').talk('Hello?');
  return cli;
}

test('prints a table that says what is estimated and what is left out', async () => {
  const cli = withHistory();
  expect((await cli.run('confer', 'usage', '--by', 'model')).stdout.trimEnd().split('\n')).toEqual([
    'model                     input  cached  written  output     cost',
    'claude-sonnet-4-20250514   200k       0        -   20.0k   ~$0.90',
    'okapi-1                       5       0        -       5        -',
    'total                      200k       0        -   20.0k  ~$0.90+',
    '',
    '(~ $0.90 is estimated at list price, and is not what a subscription charges)',
    '(+ the cost of 1 call is not known: no price for okapi-1)',
    '(1 session saved no usage)',
  ]);
  expect((await cli.run('vself', 'shop-session')).stdout).toContain('usage: 150k in, 10.0k out, ~$0.60 at list price');
  expect(await cli.run('confer', 'usage', '--by', 'year')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('day, week'),
  });
});

test.skipIf(lacksTmux)('on a terminal, it fits the width and draws bars', async () => {
  const screen = await openScreen(withHistory(), { columns: 72 });
  await screen.run('confer usage --by project');
  const text = await screen.shows(/saved no usage/);
  expect(text).toMatch(/^\/work\/shop +150k .* {2}██████$/m);
  expect(text).toMatch(/^….*倉庫 {2}50\.0k .* {2}███$/m);
});

test('a workflow’s status adds up its members', async () => {
  const team = newTeam(PLAIN);
  const { run } = await team.json("vspawn --plan-execute --wait 'the task'");
  expect((await team.json(`vflow status ${run.id}`)).usage).toBeNull();
  for (const member of [run.plannerId, run.executorId]) {
    const { session } = await team.json(`vself ${member}`);
    team.session(session.agentSessionId).talk('Go.').reply('Done.', { input: 100_000, output: 0 });
  }
  expect((await team.json(`vflow status ${run.id}`)).usage).toMatchObject({ input: 200_000, cost: 0.6 });
});
