import { expect, test } from 'vitest';
import { SECRET } from '../../../test/claude-history.js';
import { startServer } from '../../cli/test/server.js';
import { eventually, HANG, newTeam, PLAIN } from '../../cli/test/team.js';
import { copyFrom, shows, textsOf, untilInView, untilLive, useBrowser } from './browser.js';

const open = useBrowser();
const REPORT = PLAIN['the assignment'];
const STATE = '.heading .badge:first-child';

/** Runs the command that the page gives for a purpose, as the owner would. */
async function runOffered(page, team, purpose) {
  const line = await copyFrom(page.locator('.command', { hasText: purpose }).first());
  const { exitCode, stderr } = await team.shell(line);
  expect(exitCode, `${line}\n${stderr}`).toBe(0);
}

test('shows the handoffs as written, and keeps what the owner has to do in view', async (context) => {
  const attempt = `case "$ARGS" in *'Bash(node __tests__/run.js:*)'*) ${REPORT};; *) echo node __tests__/run.js; exit 77;; esac`;
  const team = newTeam({ ...PLAIN, 'the assignment': attempt, 'was resumed': attempt });
  const prompt = `2*3*4 in __init__.py\n${'- more\n'.repeat(60)}the task`;
  const { run } = await team.json(`vspawn --plan-execute --wait '${prompt}'`);
  const page = await open(context, await startServer(team), { path: '/workflows' });
  await page.getByRole('link', { name: '2*3*4' }).click();
  await shows(page, '.timeline .badge', ['dispatch', 'block']);
  const remedy = `vflow resume ${run.id} --allow 'node __tests__/run.js'`;
  await shows(page, '.timeline .text', [prompt, 'the assignment', expect.stringContaining(remedy)]);
  await shows(page, '.moves :is(h2, pre)', ['It is blocked', remedy]);
  await page.locator('.timeline > li').last().scrollIntoViewIfNeeded();
  await untilInView(page.locator('.moves code'));

  await runOffered(page, team, 'To carry on');
  await shows(page, STATE, ['completed']);
  expect(await page.locator('.moves').count()).toBe(0);
});

test('links a member before its first handoff, and says when the supervisor has been killed', async (context) => {
  const team = newTeam({ ...PLAIN, 'the assignment': HANG });
  await team.shell("vspawn --plan-execute 'the task'");
  const turn = await team.turnWith('the assignment');
  const { run } = await team.json('vflow status');
  const page = await open(context, await startServer(team), { path: `/workflows/${run.id}` });
  await shows(page, '.moves :is(h2, pre)', ['The executor owes a report', `vflow watch ${run.id}`]);
  await page.locator('.members li', { hasText: 'Executor' }).getByRole('link').click();
  await page.getByText('There is nothing to read').waitFor();
  team.session(turn.id).talk('The assignment', 'Under way');
  await shows(page, 'h1, .prose', ['the task (executor)', 'Under way']);
  await page.goBack();
  await shows(page, `.row .badge, ${STATE}`, ['executing', 'executing']);
  await untilLive(page);

  process.kill(turn.supervisor, 'SIGKILL');
  await shows(page, `.row .badge, ${STATE}`, ['stalled', 'stalled']);
  expect(await team.seen('vflow status')).toMatch(/· stalled ·.*next: its supervisor is gone/s);
  team.rewrite({ ...PLAIN, 'was resumed': REPORT });
  await runOffered(page, team, 'To carry on');
  await shows(page, STATE, ['completed']);
});

test('draws the tasks as a graph, with a move for each that is stopped or has crashed', async (context) => {
  const tasks = [
    { name: 'docs', prompt: 'describe __all__ of *it*', dependsOn: ['api', 'cart'] },
    { name: 'api', prompt: 'linger' },
    { name: 'cart', prompt: 'fall over' },
  ];
  const team = newTeam({
    'the task': `vflow propose --text '${JSON.stringify({ tasks })}'`,
    linger: HANG,
    'fall over': 'echo Out of memory; exit 1',
  });
  const { run } = await team.json("vspawn --plan-execute --split-tasks 'the task' > /dev/null; vflow wait");
  const page = await open(context, await startServer(team), { path: `/workflows/${run.id}` });
  await shows(page, '.proposal .text', ['describe __all__ of *it*', 'linger', 'fall over']);
  await runOffered(page, team, 'To start them');
  await team.turnWith('linger');
  const [docs, api, cart] = (await team.json(`vflow status ${run.id}`)).tasks.map((task) => task.run.id);
  await team.shell(`vflow stop ${api}`);

  await shows(page, '.task h3, .task h3 + .badge', ['api', 'stopped', 'cart', 'blocked', 'docs', 'not started']);
  expect(await textsOf(page, '.task code')).toEqual([api, cart, docs].map((id) => id.slice(0, 8)));
  const rowsOf = (edges) => edges.map(({ style }) => style.gridRow);
  expect(await page.locator('.edge').evaluateAll(rowsOf)).toEqual(['1 / 3', '2 / 3']);
  const commands = [`vflow drop ${api}`, `vflow resume ${cart}`];
  await shows(page, '.moves pre', commands);
  expect(await page.locator('.moves').textContent()).toContain('Out of memory');
  const printed = await team.seen(`vflow status ${run.id}`);
  for (const command of commands) expect(printed).toContain(command);

  await runOffered(page, team, 'To go on without it');
  await shows(page, '.moves h2', ['cart: it is blocked']);
});

test("gives a planner that Confer does not run a command that works at the owner's terminal", async (context) => {
  const team = newTeam({ '<your text>': HANG });
  await team.shell("vspawn --plan-execute --plan-agent self 'the task'");
  const page = await open(context, await startServer(team), { path: '/workflows' });
  await page.getByRole('link', { name: 'the task' }).click();
  await runOffered(page, team, 'To give it');
  await shows(page, '.timeline .badge', ['dispatch']);
});

test('the final report has the branch, the check, the lack of a review, and the masked changes', async (context) => {
  const team = newTeam({ ...PLAIN, 'the assignment': `printf '%s\\n' '- 2*3' ${SECRET} > work.txt; ${REPORT}` });
  await team.makeRepository();
  const check = `--check 'echo 3 passed; : ${SECRET}'`;
  const { run } = await team.json(`vspawn --plan-execute --worktree ${check} --wait 'the task'`);
  team.session(team.turns('the assignment')[0].id).talk('Go').reply('Done.', { input: 100_000, output: 0 });
  const page = await open(context, await startServer(team), { path: `/workflows/${run.id}` });
  await shows(page, '[aria-label="Final report"] :is(.prose, dd > p, dd pre)', [
    'the summary',
    `passed at ${run.commit.slice(0, 8)}`,
    'echo 3 passed; : [redacted]',
    '3 passed',
    expect.stringContaining(run.branch),
  ]);
  await page.getByText('No independent review took place; the work passed its check.').waitFor();
  expect(await textsOf(page, '.members .badge')).toEqual([]);
  await shows(page, '.used', ['100k in, 0 out, ~$0.30 at list price']);

  await page.getByRole('link', { name: 'Changes' }).click();
  await shows(page, '.diff summary', ['work.txt +2 −0']);
  expect(await page.locator('.diff pre').textContent()).toMatch(/\n\+- 2\*3\n\+\[redacted\]$/);
  await page.goBack();
  await runOffered(page, team, 'To merge it');
  await eventually(async () => expect(await page.locator('.facts').textContent()).toContain('is merged'));
});
