import { expect, test } from 'vitest';
import { startServer } from '../../cli/test/server.js';
import { copyFrom, shows, useBrowser } from './browser.js';

const open = useBrowser();

test('a prompt is shown as it was typed', async (context) => {
  const server = await startServer();
  const prompt =
    'Fix src/__init__.py: 2*3*4 is **24** &amp; \\*\n\n- old line\n+ new line\n# a comment\n    `indented`';
  server.cli.session('the-session').talk(prompt);
  const page = await open(context, server, { path: '/sessions/the-session' });
  expect(await page.locator('article .text').innerText()).toBe(prompt);
});

test("an agent's prose is Markdown that spares names and sums, and has a raw view", async (context) => {
  const server = await startServer();
  const answer = '**Fixed** src/__init__.py, as 2*3*4 is *24*. See [the rule](https://example.com/a).';
  server.cli.session('the-session').talk('Fix it', answer);
  const page = await open(context, server, { path: '/sessions/the-session' });
  await shows(page, '.prose', ['Fixed src/__init__.py, as 2*3*4 is 24. See the rule.']);
  await shows(page, '.prose :is(strong, em)', ['Fixed', '24']);
  await page.getByRole('button', { name: 'Raw' }).click();
  await shows(page, '[data-role=assistant] .text', [answer]);
});

test('a snippet keeps the signs in code', async (context) => {
  const server = await startServer();
  server.cli.session('the-session').talk('Why?', 'Call `okapi(**kwargs)` with 2**8');
  await shows(await open(context, server, { path: '/sessions?q=okapi' }), '.snippet', [
    'Call `okapi(**kwargs)` with 2**8',
  ]);
});

test('commands are copied whole, and ready to run', async (context) => {
  const server = await startServer();
  const script = `cat > a.yml <<'END'\n${'name: __x__\n'.repeat(30)}END`;
  const session = server.cli.session('the-session').talk('Go', "Run:\n\n```sh\nnode '__tests__/*.js'\n```");
  session.tool('Bash', { command: script, description: 'Write the file' }, 'written');
  session.tool('shell', { command: ['bash', '-lc', 'ls -l'], workdir: '/work' }, 'a.yml');
  const page = await open(context, server, { path: '/sessions/the-session' });
  expect(await copyFrom(page.locator('.prose'))).toBe("node '__tests__/*.js'");
  await page.locator('summary').click();
  expect(await copyFrom(page.locator('[data-call]').first())).toBe(script);
  expect(await copyFrom(page.locator('[data-call]').last())).toBe('ls -l');
});
