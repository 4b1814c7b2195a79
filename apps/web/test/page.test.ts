import { expect, test } from 'vitest';
import { ClaudeSession, SECRET } from '../../../test/claude-history.js';
import { newCli } from '../../cli/test/cli.js';
import { startServer } from '../../cli/test/server.js';
import { eventually } from '../../cli/test/team.js';
import { shows, textsOf, untilInView, untilLive, useBrowser } from './browser.js';

const open = useBrowser();

test('searches as one types, by keyboard, and jumps to the message', async (context) => {
  const server = await startServer();
  server.cli
    .session('long-session')
    .talk(...Array.from({ length: 300 }, (_, at) => (at === 211 ? 'The okapi is shy' : `line ${at}`)));
  server.cli.session('other-session').talk('An okapi?');
  const page = await open(context, server);
  await shows(page, '.row strong', ['line 0', 'An okapi?']);
  expect(page.url()).not.toContain(server.token);
  await page.keyboard.press('/');
  await page.locator('[type=search]:focus').pressSequentially('okapi');
  await shows(page, '.snippet mark', ['okapi', 'okapi']);
  await page.getByLabel('Said by').selectOption('assistant');
  await shows(page, '.snippet', ['The okapi is shy']);
  await page.getByRole('searchbox').press('ArrowDown');
  await page.keyboard.press('Enter');
  await shows(page, '[data-target=true] mark', ['okapi']);
  await untilInView(page.locator('[data-target=true] mark'));
  await page.getByRole('searchbox').fill('is the okapi hungry?');
  await shows(page, '[aria-label="Closest sessions"] .differences', ['Lacks: hungry']);
  await page.getByRole('searchbox').fill('zzzz');
  await page.getByText('No matches').waitFor();
});

test('pages through all matches in one session, and leads to each', async (context) => {
  const server = await startServer();
  const texts = Array.from({ length: 200 }, (_, at) => (at % 8 === 7 ? `okapi number ${at}` : `line ${at}`));
  server.cli.session('long-session').talk(...texts);
  const page = await open(context, server, { path: '/sessions?q=okapi' });
  await page.getByRole('link', { name: 'All 25 matches' }).click();
  await page.getByLabel('Matches').getByRole('button', { name: 'Next' }).click();
  await shows(
    page,
    '.entry > :not(.meta)',
    [167, 175, 183, 191, 199].map((at) => `okapi number ${at}`),
  );
  await page.locator('.entry', { hasText: 'number 183' }).click();
  await shows(page, '[data-target=true] .text', ['okapi number 183']);
  await untilInView(page.locator('[data-target=true] mark'));

  await page.goBack();
  await page.getByRole('searchbox').fill('');
  await shows(page, '.heading .tabs a', ['Conversation', 'Outline', 'Calls', 'Tree']);
  await page.getByLabel('Messages').waitFor();
});

test('unfolds a turn in the order in which it happened, and links a session with its continuation', async (context) => {
  const server = await startServer();
  const first = server.cli.session('first-session').talk('Fix it', 'I will test.');
  first.tool('Bash', { command: 'npm test' }, 'passed').add('assistant', 'It works.');
  const { text } = await server.cli.json('confer', 'continue', 'first-session', '--print');
  server.cli.session('next-session', { time: '2026-03-02T10:00:00Z' }).talk(text, 'Going on.');
  const page = await open(context, server);
  await page.locator('.row').first().click();
  await page.getByText('continues an earlier session').click();
  await page.locator('summary').click();
  await shows(page, '.tools :is(p, pre)', ['I will test.', 'command: npm test', 'passed', 'It works.']);
  await page.getByText('continued in claude').click();
  await shows(page, '.message[data-role=assistant] p', ['Going on.']);
});

test('shows Markdown, code and folded tools, and follows a session as it grows', async (context) => {
  const server = await startServer();
  const session = server.cli
    .session('the-session')
    .talk('Show me.', '**bold** and\n\n- a list\n\n```js\nconst a = 1;\n```');
  session.tool('Bash', { command: 'ls' }, 'cart.ts');
  const page = await open(context, server, { path: '/sessions/the-session' });
  await shows(page, '.prose :is(strong, li, .hljs-keyword)', ['bold', 'a list', 'const']);
  expect(await page.getByText('cart.ts').count()).toBe(0);
  await page.locator('summary').click();
  await page.getByText('cart.ts').waitFor();
  await untilLive(page);
  session.talk('just written');
  await page.locator('article').getByText('just written').waitFor();
  await page.getByLabel('Link to message 2').click();
  await page.reload();
  await shows(page, '[data-target=true] .plain', ['just written']);
});

test('a transcript full of markup stays text', async (context) => {
  const server = await startServer();
  const markup = [
    '<script>alert(1)</script>',
    '<img src=x onerror=alert(1)> <iframe src="/"></iframe>',
    '<style>body{display:none}</style>',
    '![pixel](http://127.0.0.1:9/p.png) [run](javascript:alert(1)) [data](data:text/html,x) <javascript:alert(1)>',
    '```"><svg onload=alert(1)>\n</code></pre><h1>out</h1>\n```',
    `| <b>a</b> |\n|---|\n| ${SECRET} |`,
  ];
  server.cli
    .session('the-session', { cwd: '/<b>dir' })
    .talk(markup.join('\n\n'), markup.join('\n\n'), 'And?', `${'>'.repeat(9000)} deep`)
    .named('<u>name</u>');
  const page = await open(context, server, { path: '/sessions/the-session?mark=%3Cscript%3E' });
  await page.getByText('deep').waitFor();
  const text = await page.locator('main').textContent();
  for (const part of [...markup.slice(0, 3), '<u>name</u>', '[image: pixel]', '<h1>out</h1>', '<b>a</b>', '[redacted]'])
    expect(text).toContain(part);
  expect(await page.locator('.split :is(script, img, iframe, style, svg, u), .prose :is(b, h1)').count()).toBe(0);
  expect(await page.locator('.prose a').evaluateAll((links) => links.map((link) => link.href))).toEqual([
    'http://127.0.0.1:9/p.png',
  ]);
});

test('holds only a screenful of 10,000 messages, wherever it is scrolled to', async (context) => {
  const server = await startServer();
  server.cli
    .session('long-session')
    .talk(...Array.from({ length: 10_000 }, (_, at) => `message ${at}.${'\n\nmore'.repeat(at % 7)}`));
  const page = await open(context, server, { path: '/sessions/long-session/7000' });
  await untilInView(page.getByText('message 7000.'));
  await page.getByLabel('Messages').press('End');
  await untilInView(page.getByText('message 9999.'));
  expect(await page.locator('article').count()).toBeLessThan(40);
  await page.mouse.move(800, 400);
  await page.mouse.wheel(0, -3000);
  await eventually(async () => expect(await page.getByText('message 9999.').count()).toBe(0));
  await page.keyboard.press('Home');
  await page.locator('article').getByText('message 0.').waitFor();
});

test('draws the session tree, on a narrow and dark screen too', async (context) => {
  const cli = newCli();
  cli.session('the-parent').talk('Parent task');
  new ClaudeSession(cli.home, 'helper12', { parent: 'the-parent' }).talk('Helper task');
  const server = await startServer(cli, { command: ['open', 'parent task', '--no-browser'] });
  const path = server.page.split(server.token)[1];
  const page = await open(context, server, { path, viewport: { width: 360, height: 700 }, colorScheme: 'dark' });
  await page.getByRole('link', { name: 'Tree' }).click();
  await shows(page, '.tree .tree strong', ['Helper task']);
  const look = () =>
    page.evaluate(() => [getComputedStyle(document.body).backgroundColor, document.documentElement.scrollWidth]);
  expect([await look(), await page.getByRole('searchbox').isVisible()]).toEqual([['rgb(19, 19, 24)', 360], false]);
  await page.getByLabel('Switch between light and dark').click();
  expect(await look()).toEqual(['rgb(255, 255, 255)', 360]);
  await page.getByLabel('Back to the list').click();
  await page.getByRole('searchbox').waitFor();
});

test('asks for a token, and says what to do when there is nothing or no server', async (context) => {
  const server = await startServer();
  const page = await open(context, server, { token: '' });
  await page.getByLabel('Token').fill('wrong');
  await page.keyboard.press('Enter');
  await page.getByText('unknown or revoked').waitFor();
  await page.getByLabel('Token').fill((await server.newToken('ann')).token);
  await page.keyboard.press('Enter');
  await page.getByText('confer push --project').waitFor();
  expect(await textsOf(page, '[aria-label=Views] a')).toEqual(['Sessions', 'Flows', 'Usage']);
  await page.goto(`${server.url}/#/sessions/nothing`);
  await page.getByText('No session matches').waitFor();
  await server.stop();
  await page.getByRole('link', { name: 'Flows' }).click();
  await page.getByText('The server does not answer').waitFor();
});

test('charts usage by day, and leads from it to a session', async (context) => {
  const server = await startServer();
  const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();
  server.cli
    .session('large', { time: daysAgo(3) })
    .talk('Round it.')
    .reply('Done.', { input: 200_000, output: 0 });
  server.cli
    .session('small', { time: daysAgo(10) })
    .talk('Name it.')
    .reply('Done.', { input: 100_000, output: 0 });
  const page = await open(context, server, { path: '/usage' });
  await shows(page, '.totals dd', ['~$0.90', '300k', '0', '0']);
  const heights = await page.locator('.chart li span').evaluateAll((bars) => bars.map(({ style }) => style.height));
  expect([await page.locator('.chart li').count(), heights]).toEqual([30, ['50%', '100%']]);
  await shows(page, '.chart p', [expect.stringMatching(/: 200k in, 0 out, ~\$0.60 at list price$/)]);
  await page.locator('.chart li span').first().hover();
  await shows(page, '.chart p', [expect.stringContaining(': 100k in')]);
  await page.getByLabel('Period').selectOption('7');
  await page.getByLabel('Group by').selectOption('session');
  await shows(page, 'tbody th', ['Round it.']);
  await page.getByRole('link', { name: 'Round it.' }).click();
  await shows(page, '.used', ['200k in, 0 out, ~$0.60 at list price']);
});

test('lists prompts with their files, and calls with their outcomes, and leads to each', async (context) => {
  const server = await startServer();
  const session = server.cli.session('the-session').talk('Round the total');
  session.tool('Edit', { file_path: '/work/shop/cart.ts', old_string: 'a', new_string: 'b' }, 'done');
  session.add('assistant', 'Rounded.').talk('Now test it');
  for (let at = 0; at < 40; at++) session.tool('Bash', { command: `npm test part${at}` }, 'passed');
  const page = await open(context, server, { path: '/sessions/the-session/outline' });
  await shows(page, '.entry > :not(.meta)', ['Round the total', '→ cart.ts', 'Now test it']);
  await page.getByRole('link', { name: 'Now test it' }).click();
  await shows(page, '[data-target=true] .plain', ['Now test it']);

  await page.getByRole('link', { name: 'Calls' }).click();
  await shows(page, '.entry:first-of-type > *', ['#1 Edit ok', 'cart.ts']);
  await page.getByRole('link', { name: 'npm test part30' }).click();
  await untilInView(page.locator('.call[aria-current]').getByText('command: npm test part30'));
  await shows(page, '[data-target=true] summary', ['Bash']);
});
