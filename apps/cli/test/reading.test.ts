import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { describe, expect, onTestFinished, test } from 'vitest';
import { newCli } from './cli.js';
import { lacksTmux, openScreen } from './screen.js';

function fixedCart(cli) {
  const session = cli.session('aaaaaaaa-1').talk('Fix the cart', 'I will test.');
  session.add('assistant', [
    { type: 'tool_use', id: 't', name: 'Bash', input: { command: 'npm test', description: 'x' } },
  ]);
  session.add('user', [{ type: 'tool_result', tool_use_id: 't', content: '2 failing', is_error: true }]);
  session.add('assistant', 'Now the fix.').tool('Edit', { file_path: '/work/shop/src/cart.ts' }, 'edited');
  return session.add('assistant', 'It works.').talk('Thanks\nand bye', 'Bye.');
}

function hitLimit(session) {
  const text = "You've hit your limit · resets 5pm";
  return session.add('assistant', text, { isApiErrorMessage: true, gitBranch: 'feature/rate-limits-for-checkout' });
}

test('a turn comes in the order in which it happened: read, exported, and as JSON', async () => {
  const cli = newCli();
  fixedCart(cli);
  const inOrder = /I will test\..*npm test.*2 failing.*Now the fix\..*cart\.ts.*edited.*It works\./s;
  expect((await cli.run('vrefer', 'aaaaaaaa', '--tools')).stdout).toMatch(inOrder);
  for (const format of ['markdown', 'html']) {
    expect((await cli.run('confer', 'export', 'aaaaaaaa', '--tools', '--format', format)).stdout).toMatch(inOrder);
  }
  const { text, details } = (await cli.json('vrefer', 'aaaaaaaa', '--tools')).messages[1];
  expect(text).toBe('I will test.\n\nNow the fix.\n\nIt works.');
  expect(details.map(({ textOffset }) => textOffset)).toEqual([12, 12, 26, 26]);
});

test('--outline has a line for each prompt, and --commands for each call', async () => {
  const cli = newCli();
  fixedCart(cli);
  const linesOf = async (...flags) => (await cli.run('vrefer', 'aaaaaaaa', ...flags)).stdout.match(/^#.*/gm);
  expect(await linesOf('--outline')).toEqual([
    '#0  03-01 10:00  Fix the cart  → src/cart.ts',
    '#2  03-01 10:00  Thanks and bye',
  ]);
  expect(await linesOf('--outline', '--last', '2')).toHaveLength(1);
  expect(await linesOf('--commands')).toEqual([
    '#1  failed  Bash: npm test  → 2 failing',
    '#1  ok      Edit: src/cart.ts',
  ]);
  expect((await cli.json('vrefer', 'aaaaaaaa', '--outline')).prompts[0]).toMatchObject({
    index: 0,
    changedFiles: ['src/cart.ts'],
  });
  expect((await cli.json('vrefer', 'aaaaaaaa', '--commands')).calls).toMatchObject([
    { outcome: 'failed' },
    { outcome: 'ok' },
  ]);
});

test('--commands does not say of a kept copy that it made no calls', async () => {
  const cli = newCli();
  const session = cli.session('aaaaaaaa-1').talk('Test it').tool('Bash', { command: 'npm test' }, 'ok');
  await cli.run('confer', 'sync');
  session.delete();
  expect((await cli.run('vrefer', 'aaaaaaaa', '--commands')).stdout).toContain('a copy does not hold the tool calls');
});

test("--latest is the newest session here, else anywhere, and never the caller's own", async () => {
  const cli = newCli();
  cli.session('aaaaaaaa-1', { cwd: cli.home }).talk('Here');
  cli.session('bbbbbbbb-1', { time: '2026-03-02T10:00:00Z' }).talk('Elsewhere');
  expect((await cli.json('vrefer', '--latest')).name).toBe('Here');
  expect((await cli.json('vself', '--latest')).session.name).toBe('Here');
  expect((await cli.json('vrefer', '--latest', '--project', '/work')).name).toBe('Elsewhere');
  const asAgent = await cli.start(['confer', 'export', '--latest'], { env: { CLAUDE_CODE_SESSION_ID: 'aaaaaaaa-1' } });
  expect([asAgent.stdout, asAgent.stderr]).toEqual([
    expect.stringMatching(/^# Elsewhere/),
    expect.stringContaining('latest anywhere'),
  ]);
  expect((await cli.json('vrefer', '--latest', '--agent', 'codex')).error.code).toBe('not_found');
  expect((await cli.run('vrefer', '--latest', 'aaaaaaaa')).exitCode).toBe(2);
});

test.for([
  ['aaaaaaaa --last 1 --range 0:2', '--last is ignored, since --range is given'],
  ['--list --last 3', '--last is ignored with --list'],
  ['aaaaaaaa --outline --max-tokens 9', '--max-tokens is ignored with --outline'],
  ['aaaaaaaa --ask why --range 1:', '--range is ignored by --ask'],
])('vrefer %s warns', async ([line, warning]) => {
  const cli = newCli();
  fixedCart(cli);
  expect(await cli.run('vrefer', ...line.split(' '))).toMatchObject({
    exitCode: 0,
    stderr: expect.stringContaining(warning),
  });
});

test('--follow prints each new piece once, and says when the session is rewound or stopped', async () => {
  const cli = newCli();
  const session = cli.session('aaaaaaaa-1').talk('Old', 'Older.', 'Fix it', 'I will test.');
  const child = cli.start(['vrefer', 'aaaaaaaa', '--follow', '--tools']);
  onTestFinished(() => child.kill());
  const lines = [];
  createInterface(child.stdout).on('line', (line) => line && lines.push(line.replace(/ 03-01 10:00\].*/, ']')));
  const prints = (line) => expect.poll(() => lines.join('\n'), { timeout: 20_000 }).toContain(line);

  await prints('I will test.');
  session.add('assistant', [{ type: 'tool_use', id: 't', name: 'Bash', input: { command: 'npm test' } }]);
  await prints('npm test');
  session.add('user', [{ type: 'tool_result', tool_use_id: 't', content: 'passed' }]).add('assistant', 'It works.');
  await prints('It works.');
  session.leaf = 'aaaaaaaa-1-1';
  session.talk('Another way');
  await prints('Another way');
  hitLimit(session);
  await prints('usage limit');
  child.kill('SIGINT');
  expect((await child).exitCode).toBe(0);
  expect(lines.slice(1)).toEqual([
    ...['[#2 user]', 'Fix it', '[#3 assistant]', 'I will test.'],
    ...['  [call Bash]', '    command: npm test', '  [result Bash]', '    passed', 'It works.'],
    ...['(the session was rewound)', '[#2 user]', 'Another way'],
    "(it ended on a usage limit: You've hit your limit · resets 5pm)",
  ]);
});

test('a pipe keeps its list, and --long gives it the columns of a terminal', async () => {
  const cli = newCli();
  hitLimit(cli.session('aaaaaaaa-1').talk('Rate limits'));
  expect((await cli.run('vrefer', '--list')).stdout).toMatch(
    /^aaaaaaaa {2}live {6}claude {6}Rate limits {2}\/work\/shop\n/,
  );
  const [, row] = (await cli.run('vrefer', '--list', '--long')).stdout.split('\n');
  const size = expect.stringMatching(/^\d+B$/);
  const branch = 'feature/rate-limits-for-checkout';
  expect(row.split(/ {2,}/)).toEqual([
    'aaaaaaaa',
    '2026-03-01T10:00Z',
    'claude',
    size,
    branch,
    '[hit limit] Rate limits',
    '/work/shop',
  ]);
});

test('confer continue needs a terminal unless it only prints', async () => {
  const cli = newCli();
  fixedCart(cli);
  expect(await cli.run('confer', 'continue', 'aaaaaaaa', '--with', 'codex')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('--print'),
  });
  expect((await cli.run('confer', 'continue', 'aaaaaaaa', '--print')).stdout).toContain('- src/cart.ts');
  expect((await cli.json('confer', 'continue', '--print')).error.message).toBe(
    'there is no session in this project to continue',
  );
});

describe.skipIf(lacksTmux)('on a terminal', () => {
  test.for([40, 80, 160])('a list fits %i columns, and wide characters keep its columns aligned', async (columns) => {
    const cli = newCli();
    hitLimit(cli.session('aaaaaaaa-1', { time: '2019-03-01T10:00:00Z' }).talk('Rate limits'));
    cli
      .session('bbbbbbbb-1', { cwd: '/work/商店', time: new Date(Date.now() - 7_300_000).toISOString() })
      .talk('多语言价格显示'.repeat(8));
    // It just fits the screen, so it needs no pager.
    const screen = await openScreen(cli, { columns, rows: 7, programs: ['less'] });
    await screen.run('vrefer --list');
    const [, heading, recent, old] = (await screen.shows(/read one.*\n\$$/))
      .replace(/[\u3000-\u9fff]/g, 'xx')
      .split('\n');
    expect([recent, old]).toEqual([
      expect.stringMatching(/^bbbbbbbb +2h ago /),
      expect.stringMatching(/^aaaaaaaa +Mar 2019 .*\[hit limit\]/),
    ]);
    expect([recent.indexOf('xx'), old.indexOf('[')]).toEqual([heading.indexOf('NAME'), heading.indexOf('NAME')]);
    if (columns >= 80)
      expect([recent.lastIndexOf('xxxx'), old.indexOf('shop')]).toEqual([
        heading.indexOf('PROJECT'),
        heading.indexOf('PROJECT'),
      ]);
  });

  test('a long session goes to the pager, in colour and with local times', async () => {
    const cli = newCli();
    cli
      .session('aaaaaaaa-1', { time: '2019-03-01T23:00:00Z' })
      .talk(...Array.from({ length: 500 }, (_, at) => `line ${at}`));
    const screen = await openScreen(cli, { programs: ['less'], env: { TZ: 'JST-9' } });
    await screen.run('vrefer aaaaaaaa; echo "ended $?"');
    expect(await screen.shows(/\n:$/)).toContain('[#0 user Mar 2 2019 08:00]');
    expect(await screen.text('-e')).toContain('\x1b[36m[#0 user');
    await screen.press('q');
    await screen.shows('ended 0');
  });
});

test.skipIf(lacksTmux)('progress leaves nothing behind in a narrow terminal', async () => {
  const cli = newCli();
  writeFileSync(join(cli.bin, 'claude'), '#!/bin/sh\necho No.\n', { mode: 0o755 });
  const screen = await openScreen(cli, { columns: 30, rows: 40 });
  await screen.run('vrefer stale --ask why --demo');
  expect(await screen.shows('no message is cited')).toMatch(/^\S+ vrefer stale --ask why --dem\no\n\[via claude/);
});
