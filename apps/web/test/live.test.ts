import { expect, test } from 'vitest';
import { startServer } from '../../cli/test/server.js';
import { eventually } from '../../cli/test/team.js';
import { PHONE, shows, untilInView, untilLive, useBrowser } from './browser.js';

const open = useBrowser();
const FIXED_TOKEN = { CONFER_SERVE_TOKEN: 'a-token-that-outlives-a-restart' };
const lines = (word, amount) => Array.from({ length: amount }, (_, at) => `${word} ${at}.`).join('\n\n');
const startAgain = ({ cli, url }, env = {}) => startServer(cli, { env, args: ['--port', new URL(url).port] });

async function expectSignedOut(page) {
  await page.getByLabel('Token').waitFor();
  expect([await page.locator('.split').count(), await page.title()]).toEqual([0, 'Confer']);
}

/** A server, to which Ana has pushed a session of the shop. */
async function withPushedSession() {
  const server = await startServer();
  const ana = await server.newMachine('laptop', 'ana', '--write');
  const session = ana.session('pushed-session').talk('The plan');
  const push = () => ana.json('confer', 'push', '--project', '/work/shop');
  await push();
  return { server, ana, session, push };
}

test('a revoked token clears the page', async (context) => {
  const { server } = await withPushedSession();
  const { token, id } = await server.newToken('bo');
  const page = await open(context, server, { token, path: '/sessions/pushed-session' });
  await shows(page, 'article .text', ['The plan']);
  await untilLive(page);
  await server.cli.run('confer', 'token', 'revoke', id);
  await expectSignedOut(page);
  await page.getByText('unknown or revoked').waitFor();
});

test('after a restart with a new token, the page asks for that, and goes on where it was', async (context) => {
  const first = await startServer();
  first.cli.session('the-session').talk('The plan');
  const page = await open(context, first, { path: '/sessions/the-session' });
  await untilLive(page);
  await first.stop();
  const second = await startAgain(first);
  await expectSignedOut(page);
  await page.keyboard.type(`${second.token}\n`);
  await shows(page, 'article .text', ['The plan']);
});

test('signing out on a phone reaches the other tabs, and so does signing in', async (context) => {
  const server = await startServer();
  const page = await open(context, server, { viewport: PHONE });
  await untilLive(page);
  const other = await page.context().newPage();
  await other.goto(server.url);
  await untilLive(other);
  await untilInView(page.locator('.sign-out svg'));
  await page.getByRole('button', { name: 'Sign out' }).click();
  await expectSignedOut(page);
  await expectSignedOut(other);
  await page.keyboard.type(`${server.token}\n`);
  await untilLive(other);
});

test('an old link does not replace a good token, and a good link does', async (context) => {
  const server = await startServer();
  server.cli.session('the-session').talk('The plan');
  const page = await open(context, server);
  await untilLive(page);
  await page.goto(`${server.url}/#token=confer_old/sessions/the-session`);
  await shows(page, 'article .text', ['The plan']);
  const other = await page.context().newPage();
  await other.goto(`${server.url}/#token=confer_old`);
  await shows(other, '.row strong', ['The plan']);
  await other.goto(`${server.url}/#token=${(await server.newToken('ann')).token}`);
  await page.getByRole('button', { name: 'Sign out ann' }).waitFor();
});

test('says when the server is away, keeps what it has, and drops its errors when it is back', async (context) => {
  const first = await startServer(undefined, { env: FIXED_TOKEN });
  const session = first.cli.session('the-session').talk('The plan').tool('Bash', { command: 'ls' }, 'cart.ts');
  const page = await open(context, first, { path: '/sessions/the-session' });
  await page.locator('summary').waitFor();
  await untilLive(page);
  await first.stop();
  await shows(page, '.live', ['Offline']);
  await page.locator('summary').click();
  await page.locator('article').getByText('The server does not answer').waitFor();

  session.add('assistant', 'Written meanwhile');
  await startAgain(first, FIXED_TOKEN);
  await shows(page, '.tools :is(pre, .prose)', ['command: ls', 'cart.ts', 'Written meanwhile']);
  await shows(page, '[role=alert], .live', ['Live']);
});

test('a connection that falls silent is not called live', async (context) => {
  const server = await startServer();
  const page = await open(context, server, { hasClock: true });
  await untilLive(page);
  process.kill(server.pid, 'SIGSTOP');
  await page.clock.fastForward(30_000);
  await shows(page, '.live', ['Offline']);
  process.kill(server.pid, 'SIGCONT');
  await untilLive(page);
});

test('unfolded calls follow those that are appended', async (context) => {
  const server = await startServer();
  const session = server.cli.session('the-session').talk('Go').tool('Bash', { command: 'one' }, '1');
  const page = await open(context, server, { path: '/sessions/the-session' });
  await page.locator('summary').click();
  await shows(page, '.call pre', ['command: one', '1']);
  await untilLive(page);
  for (const [at, command] of ['two', 'three'].entries()) {
    session.tool('Bash', { command }, String(at + 2));
    await page.getByText(`command: ${command}`).waitFor();
  }
  await shows(page, '.call:not([data-call]) pre', ['1', '2', '3']);
});

test("a forgotten session leaves a limited token's page, which is not told its id", async (context) => {
  const { server, ana } = await withPushedSession();
  const { token } = await server.newToken('bo', '--project', '/work/shop');
  const page = await open(context, server, { token, path: '/sessions/pushed-session' });
  await shows(page, '.row strong, article .text', ['The plan', 'The plan']);
  await untilLive(page);
  const { cursor } = await server.call('watchChanges', {}, token);
  await ana.json('confer', 'session', 'forget', 'pushed-session', '--yes');
  await shows(page, '.row strong, article .text', []);
  expect(await page.title()).not.toContain('The plan');
  expect(await server.call('watchChanges', { after: cursor }, token)).toMatchObject({ changes: [], refresh: true });
});

test("confer open follows teammates' pushes and its own files, also while their server is away", async (context) => {
  const { server, ana, session, push } = await withPushedSession();
  const bo = await server.newMachine('desk', 'bo');
  const own = await startServer(bo, { command: ['open', '--no-browser'] });
  const page = await open(context, own, { path: '/sessions/pushed-session' });
  await shows(page, 'article .text', ['The plan']);
  await untilLive(page);
  session.add('assistant', 'Agreed');
  ana.session('later-session', { time: '2026-03-02T10:00:00Z' }).talk('The next plan');
  await push();
  await shows(page, 'article .text', ['The plan', 'Agreed']);
  await shows(page, '.row strong', ['The next plan', 'The plan']);

  await server.stop();
  await page.locator('.side').getByText("only this machine's sessions").waitFor();
  bo.session('own-session').talk('My own');
  await shows(page, '.row strong', ['My own']);
  await startAgain(server);
  await eventually(async () => expect(await page.locator('.row').count()).toBe(3));
});

test('"just now" ages', async (context) => {
  const server = await startServer();
  server.cli.session('the-session', { time: new Date().toISOString() }).talk('The plan');
  const page = await open(context, server, { hasClock: true });
  await shows(page, '.row time', ['just now']);
  await untilLive(page);
  // With no server, no refresh can be what draws the row again.
  await server.stop();
  await page.clock.fastForward('02:30:00');
  await shows(page, '.row time', ['2 hr. ago']);
});

test('a reader at the end stays there as a turn grows, and one above it is told of more', async (context) => {
  const server = await startServer();
  const session = server.cli.session('the-session').talk('Go', lines('first', 40));
  const page = await open(context, server, { path: '/sessions/the-session' });
  await page.getByText('first 0.').waitFor();
  await untilLive(page);
  await page.mouse.move(800, 400);
  await page.mouse.wheel(0, 5000);
  await untilInView(page.getByText('first 39.'));
  session.add('assistant', lines('second', 1200));
  await untilInView(page.getByText('second 1199.'));

  await page.mouse.wheel(0, -90_000);
  await untilInView(page.getByText('first 0.'));
  session.add('assistant', lines('third', 40));
  await page.getByText('third 39.').waitFor();
  await untilInView(page.getByText('first 0.'));
  await page.getByRole('button', { name: 'New below' }).click();
  await untilInView(page.getByText('third 39.'));
});
