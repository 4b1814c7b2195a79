import { chmodSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { writeFiles } from '../../../test/scratch.js';
import { newCli } from './cli.js';
import { lacksTmux, openScreen } from './screen.js';

/** Two sessions in the shop, where the screen starts, and a newer one elsewhere. The agents show how they were opened. */
async function inShop(options) {
  const cli = newCli();
  const cwd = join(cli.home, 'shop');
  mkdirSync(cwd);
  const filler = Array.from({ length: 60 }, (_, at) => `filler ${at}`);
  cli.session('aaaaaaaa-1', { cwd }).talk('Rate limits', ...filler, 'The okapi is shy.', ...filler.toReversed());
  cli
    .session('bbbbbbbb-1', { cwd, time: '2026-03-02T10:00:00Z' })
    .talk('多语言价格显示'.repeat(8), '价格を直しました。');
  cli.session('cccccccc-1', { cwd: '/work/blog', time: '2026-03-03T10:00:00Z' }).talk('Blog feed', 'An okapi too.');
  const agent =
    '#!/bin/sh\necho "$0 in $PWD"; echo "$1" > "$HOME/prompt"; echo "given $1 $2"; /bin/cat "$TMPDIR"/confer-briefing-*/* > "$HOME/briefing" 2>/dev/null; exit 7';
  writeFiles(cli.bin, { claude: agent, codex: agent });
  for (const name of ['claude', 'codex']) chmodSync(join(cli.bin, name), 0o755);
  const screen = await openScreen(cli, { programs: ['less', 'stty'], ...options });
  await screen.run('cd shop; stty -g > before');
  return { cli, cwd, screen };
}

async function expectRestored({ screen, cwd }) {
  await screen.run('stty -g > after; echo "back $?"');
  await screen.shows('back 0');
  expect(readFileSync(join(cwd, 'after'), 'utf8')).toBe(readFileSync(join(cwd, 'before'), 'utf8'));
  expect(await screen.tmux('display', '-p', '#{alternate_on} #{cursor_flag}')).toBe('0 1\n');
}

test('alone in a pipe, confer prints the help', async () => {
  const { run } = newCli();
  expect((await run('confer')).stdout).toBe((await run('confer', '--help')).stdout);
  expect(await run('confer', 'pick')).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('vrefer --list') });
});

describe.skipIf(lacksTmux)('in a pseudo-terminal', () => {
  test('starts here, searches as one types, previews and reads at the match, widens, and copies an id', async () => {
    const shop = await inShop();
    const { screen } = shop;
    await screen.tmux('set', '-g', 'set-clipboard', 'on');
    await screen.run('confer');
    await screen.shows(/2 sessions here\n> .*多语言.*\n {2}.*Rate limits[\s\S]*价格を直しました/);
    await screen.type('zzzz');
    await screen.shows('Nothing in this project');
    await screen.press('C-u', 'okapx');
    await screen.shows(/the closest here\n> .*Rate limits/);
    await screen.press('BSpace', 'i');
    await screen.shows(/okapi.*1 session here[\s\S]*#61 assistant.*\nThe okapi is shy/);

    await screen.press('Enter');
    await screen.shows(/^\[#61 assistant.*\nThe okapi is shy/);
    await screen.press('q');
    await screen.shows('Search: okapi');
    await screen.press('Tab');
    await screen.shows(/2 sessions in all projects.*Blog feed +blog/s);
    await screen.press('C-u');
    await screen.shows('3 sessions');
    await screen.press('Down', 'C-y');
    await screen.shows('Copied bbbbbbbb-1');
    await expect.poll(() => screen.tmux('show-buffer')).toBe('bbbbbbbb-1');
    await screen.press('Escape');
    await screen.shows(/\$$/);
    await expectRestored(shop);
  });

  test('a choice that is typed ahead of the search means its result, and opens the other agent on a briefing', async () => {
    const { cli, cwd, screen } = await inShop();
    await screen.run('confer; echo "ended $?"');
    await screen.shows('2 sessions here');
    await screen.press('okapi', 'C-o');
    await screen.shows('Continue in:  claude [codex]');
    await screen.press('Enter');
    expect((await screen.shows('ended 7')).replaceAll('\n', '')).toContain(`codex in ${cwd}`);
    expect(readFileSync(join(cli.home, 'briefing'), 'utf8')).toMatch(/## The goal.*\nRate limits/);
    const [file] = /\S+briefing\.md/.exec(readFileSync(join(cli.home, 'prompt'), 'utf8'));
    expect(existsSync(file)).toBe(false);
  });

  test('resumes a session in its own agent', async () => {
    const { screen } = await inShop();
    await screen.run('confer pick okapi');
    await screen.shows('1 session here');
    await screen.press('C-r');
    await screen.shows('given --resume aaaaaaaa-1');
  });

  test('follows the size of the screen, keeps wide characters in their columns, and obeys NO_COLOR', async () => {
    const { screen } = await inShop({ env: { NO_COLOR: '1' } });
    await screen.run('confer');
    await screen.shows('价格を直しました');
    await screen.resize(160, 12);
    const lines = (await screen.shows(/│ 价格を直しました.*Enter read/s)).split('\n');
    const columnsBeforeDivider = (line) => line.split('│')[0].replace(/[\u3000-\u9fff]/g, 'xx').length;
    expect(lines).toHaveLength(12);
    expect(new Set(lines.slice(1, -1).map(columnsBeforeDivider)).size).toBe(1);
    await screen.resize(24, 5);
    await screen.shows(/^Search:.*\n> 多语言.*…\n {2}Rate limits\n\nEnter read.*$/);
    expect(await screen.text('-e')).not.toContain('\x1b');
  });

  test.for(['C-c', 'C-d', 'SIGTERM', 'C-z'])('leaves the terminal as it was after %s', async (ending) => {
    const shop = await inShop();
    const { screen, cwd } = shop;
    await screen.run(`/bin/sh -c 'echo $$ > pid; exec confer'`);
    await screen.shows('2 sessions here');
    if (ending === 'SIGTERM') process.kill(Number(readFileSync(join(cwd, 'pid'), 'utf8')), ending);
    else await screen.press(ending);
    await screen.shows(/\$$/);
    await expectRestored(shop);
    if (ending !== 'C-z') return;
    await screen.run('fg');
    await screen.shows('2 sessions here');
    await screen.type('okapi');
    await screen.shows('1 session here');
  });

  test('confer continue takes the latest session here, and says which', async () => {
    const { screen } = await inShop({ columns: 200 });
    await screen.run('confer continue --with codex');
    await screen.shows(/the latest session here:\n +bbbbbbbb .*opening codex in .*given Continue "多语言/s);
  });

  test('an agent that runs commands on a terminal meets neither the picker nor the pager', async () => {
    const { screen } = await inShop({ env: { CLAUDECODE: '1' } });
    await screen.run('confer; vrefer aaaaaaaa; echo "ended $?"');
    await screen.shows('ended 0');
  });
});
