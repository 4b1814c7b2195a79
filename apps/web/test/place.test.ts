import { expect, test } from 'vitest';
import { startServer } from '../../cli/test/server.js';
import { eventually } from '../../cli/test/team.js';
import { PHONE, shows, textsOf, untilInView, useBrowser } from './browser.js';

const open = useBrowser();
const filler = (amount, word = 'filler') =>
  Array.from({ length: amount }, (_, at) => `${word} line ${at}`).join('\n\n');
const numbered = (amount) => Array.from({ length: amount }, (_, at) => `message ${at}.${'\n\nmore'.repeat(at % 5)}`);
const focusOf = (page) => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.className);

async function untilAt(locator, y) {
  await eventually(async () => expect(Math.abs((await locator.boundingBox()).y - y)).toBeLessThan(2));
}

test('a hit deep in a long message is scrolled to, past lone words of the query', async (context) => {
  const server = await startServer();
  const long = `An okapi.\n\n${filler(1500)}\n\nThe okapi is shy.\n\n${filler(200)}`;
  server.cli.session('the-session').talk(...numbered(41), long, ...numbered(40));
  const page = await open(context, server, { path: '/sessions?q=okapi+shy' });
  await page.locator('.snippet').click();
  await untilInView(page.locator('article mark', { hasText: 'shy' }));

  // The same link leads there again.
  await page.keyboard.press('End');
  await eventually(async () => expect(await page.locator('article mark').count()).toBe(0));
  await page.locator('.snippet').click();
  await untilInView(page.locator('article mark', { hasText: 'shy' }));
});

test('a hit in tool output is unfolded, scrolled to and marked', async (context) => {
  const server = await startServer();
  const session = server.cli.session('the-session').talk(...numbered(41));
  for (let at = 0; at < 20; at++) session.tool('Bash', { command: `step ${at}` }, filler(20));
  session.tool(
    'Bash',
    { command: 'cat log' },
    `{${filler(400)}\n${'wide '.repeat(90)}zoo.okapi failed\n${filler(400)}`,
  );
  const page = await open(context, server, { path: '/sessions?q=zoo.okapi' });
  await page.getByText('Tool input and output left out').getByRole('button').click();
  await page.locator('.snippet').click();
  await untilInView(page.locator('.call mark').first());
  expect((await textsOf(page, '.call mark')).join('')).toMatch(/zoo.?okapi/);
});

test('a hit that Markdown would hide is shown as it was written', async (context) => {
  const server = await startServer();
  server.cli.session('the-session').talk('Where?', 'In [the guide](https://example.com/okapi).');
  const page = await open(context, server, { path: '/sessions?q=okapi' });
  await page.locator('.snippet').click();
  await untilInView(page.locator('article mark'));
});

test('position, folds, query and filters survive scrolling away, a reload, Back and other views', async (context) => {
  const server = await startServer();
  const session = server.cli.session('long-session').talk(...numbered(151));
  session.tool('Bash', { command: 'ls' }, `${filler(60)}\nlast of the output`).add('assistant', 'Listed.');
  session.talk(...numbered(150).map((text) => `later ${text}`)).named('The long one');
  server.cli.session('other-session').talk('Another message').named('The other one');
  const page = await open(context, server, { path: '/sessions/long-session/151' });
  await page.getByRole('searchbox').fill('message');
  await page.getByLabel('Said by').selectOption('user');
  await page.getByLabel('Project').selectOption('shop');
  await page.locator('summary').click();
  await page.getByRole('button', { name: /Show all/ }).click();
  await page.keyboard.press('End');
  await untilInView(page.getByText('later message 149.').last());
  await page.goto(page.url().replace('/151', '/152'));
  await untilInView(page.locator('[data-target=true] .text'));
  // The unfolded output comes in a request of its own, and moves what lies below it.
  await page.getByText('last of the output').waitFor();

  const anchor = page.locator('article').getByText('Listed.');
  const { y: before } = await page.locator('[data-target=true]').boundingBox();
  await page.mouse.move(800, 400);
  await page.mouse.wheel(0, -400);
  await untilAt(page.locator('[data-target=true]'), before + 400);
  const { y } = await anchor.boundingBox();
  async function expectSamePlace() {
    await untilAt(anchor, y);
    await page.getByText('last of the output').waitFor();
    const fields = [page.getByRole('searchbox'), page.getByLabel('Said by'), page.getByLabel('Project')];
    expect(await Promise.all(fields.map((field) => field.inputValue()))).toEqual(['message', 'user', '/work/shop']);
    expect(await page.title()).toBe('The long one · Confer');
  }

  await page.reload();
  await expectSamePlace();
  await page.getByRole('link', { name: 'The other one' }).click();
  await shows(page, 'h1', ['The other one']);
  await page.goBack();
  await expectSamePlace();
  await page.getByRole('link', { name: 'Outline' }).click();
  await page.getByRole('link', { name: 'Conversation' }).click();
  await expectSamePlace();
  await page.getByRole('link', { name: 'Usage' }).click();
  await page.getByRole('link', { name: 'Sessions' }).click();
  await expectSamePlace();
});

test('the list keeps its page and position on a phone', async (context) => {
  const server = await startServer();
  for (let at = 10; at < 99; at++)
    server.cli.session(`session-${at}`, { time: `2026-03-01T10:00:00.0${at}Z` }).talk(`Task ${at}`);
  const page = await open(context, server, { viewport: PHONE });
  await page.getByRole('button', { name: 'Next' }).click();
  const row = page.locator('.row', { hasText: 'Task 20' });
  // Within one frame, as with a tap on a list that still moves.
  await row.evaluate((link) => {
    link.scrollIntoView();
    link.click();
  });
  await shows(page, 'h1', ['Task 20']);
  await page.reload();
  await page.getByLabel('Back to the list').click();
  await untilInView(row.locator('strong'));
});

test('Enter goes into the conversation, the keys outlive the focused row, and Escape goes back', async (context) => {
  const server = await startServer();
  const session = server.cli.session('long-session').talk('Start').tool('Bash', { command: 'ls' }, 'cart.ts');
  session.add('assistant', 'Listed.').talk(...numbered(300));
  const page = await open(context, server);
  await page.locator('.row').waitFor();
  for (const key of ['/', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
  await eventually(async () => expect(await focusOf(page)).toBe('Messages'));

  await page.locator('summary').press('Enter');
  await page.keyboard.press('End');
  await untilInView(page.getByText('message 299.'));
  await page.keyboard.press('Home');
  await untilInView(page.getByText('cart.ts'));

  await page.locator('summary').focus();
  await page.mouse.move(800, 400);
  await page.mouse.wheel(0, 9000);
  await page.locator('summary').waitFor({ state: 'detached' });
  await page.keyboard.press('Home');
  await untilInView(page.getByText('cart.ts'));
  await page.keyboard.press('Escape');
  expect(await focusOf(page)).toBe('row');
});

test('the project filter lists the projects, and takes any other by hand', async (context) => {
  const server = await startServer();
  for (const [at, cwd] of [
    '/work/shop',
    '/old/shop',
    '/work/blog',
    '/work/shop.worktrees/a',
    '/work/shop.worktrees/b',
  ].entries())
    server.cli.session(`session-${at}`, { cwd }).talk(`In ${cwd}`);
  const page = await open(context, server);
  await shows(page, '[aria-label=Project] option', [
    'All projects',
    'blog',
    'shop (/old/shop)',
    'shop (/work/shop)',
    'shop.worktrees',
    'Other…',
  ]);
  await page.getByLabel('Project').selectOption('shop (/old/shop)');
  await shows(page, '.row strong', ['In /old/shop']);
  await page.getByLabel('Project').selectOption('shop.worktrees');
  await shows(page, '.row [title*=".worktrees"]', ['shop', 'shop']);
  await page.getByLabel('Project').selectOption('Other…');
  await page.getByLabel('Directory or git remote').fill('blog');
  await shows(page, '.row strong', ['In /work/blog']);
});

test('a miss says that archived sessions were left out, and offers them', async (context) => {
  const server = await startServer();
  server.cli.session('old-session').talk('An okapi');
  await server.cli.run('confer', 'session', 'archive', 'old-session');
  const page = await open(context, server, { path: '/sessions?q=okapi' });
  await page.getByText('1 archived session left out').getByRole('button').click();
  await shows(page, '.snippet', ['An okapi']);
});

test('a sub-agent and a fork link to their parent', async (context) => {
  const server = await startServer();
  server.cli.session('the-parent').talk('Parent task');
  server.cli.session('helper12', { parent: 'the-parent' }).talk('Helper task');
  server.cli
    .session('the-fork')
    .add('user', 'Forked task', { forkedFrom: { sessionId: 'the-parent', messageUuid: 'the-parent-0' } });
  const page = await open(context, server);
  await page.getByText('1 sub-agent not listed').getByRole('button').click();
  for (const [name, relation] of [
    ['Helper task', 'sub-agent'],
    ['Forked task', 'fork'],
  ]) {
    await page.locator('.row', { hasText: name }).click();
    await page.getByRole('link', { name: `${relation} of Parent task` }).click();
    await shows(page, 'h1', ['Parent task']);
  }
});

test('a teammate can keep to their own sessions, on the server and under confer open', async (context) => {
  const server = await startServer();
  for (const user of ['ana', 'bo']) {
    const machine = await server.newMachine('desk', user, '--write');
    machine.session(`session-of-${user}`).talk(`By ${user}`);
    await machine.run('confer', 'push', '--project', '/work/shop');
  }
  const page = await open(context, server, { token: (await server.newToken('bo')).token });
  await page.getByText('By ana').waitFor();
  await page.getByLabel('Mine').click();
  await shows(page, '.row strong', ['By bo']);

  const laptop = await server.newMachine('laptop', 'bo');
  laptop.session('not-pushed', { time: '2026-03-02T10:00:00Z' }).talk('On the laptop');
  const own = await open(context, await startServer(laptop, { command: ['open', '--no-browser'] }));
  await own.getByText('By ana').waitFor();
  await own.getByLabel('Mine').click();
  await shows(own, '.row strong', ['On the laptop', 'By bo']);
});
