import { chmodSync, existsSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { filesBelow } from '../../../test/scratch.js';
import { newCli } from './cli.js';

/** With 120 sessions, a first sync takes several commits and uses its worker. Every tenth holds the needle. */
function withHistory(sessions = 120, repeats = 6000) {
  const cli = newCli();
  const written = Array.from({ length: sessions }, (_, at) =>
    cli.session(`s${at}`).talk(at % 10 === 0 ? 'a needle' : 'hay', `filler${at} `.repeat(repeats)),
  );
  const needles = async (options) =>
    JSON.parse((await cli.start(['vsearch', 'needle', '--json'], options)).stdout).totalSessions;
  return { ...cli, written, needles };
}

function makeReadOnly(folder) {
  const paths = [folder, ...readdirSync(folder, { recursive: true }).map((name) => join(folder, name))];
  for (const path of paths) chmodSync(path, 0o500);
  onTestFinished(() => paths.map((path) => chmodSync(path, 0o700)));
}

async function until(condition) {
  while (!condition()) await setTimeout(2);
}

test('twenty first searches at once all answer correctly', async () => {
  const { needles } = withHistory(60, 100);
  expect(await Promise.all(Array.from({ length: 20 }, () => needles()))).toEqual(Array(20).fill(6));
});

test('kill -9 in the middle of any write loses no kept conversation, and the next search is right', async () => {
  const { start, run, json, session, needles, conferHome } = withHistory();
  const gone = session('gone').talk('a needle of old');
  await run('vsearch', 'old', '--session', 'gone');
  gone.delete();
  for (const journal of [
    'cache/index.db-journal',
    'data/kept.db-journal',
    'cache/index.db-journal',
    'data/kept.db-journal',
  ]) {
    const sync = start(['confer', 'sync']);
    const startedAt = Date.now();
    await until(
      () =>
        sync.exitCode !== null || statSync(join(conferHome, journal), { throwIfNoEntry: false })?.mtimeMs > startedAt,
    );
    sync.kill('SIGKILL');
    await sync;
    expect((await json('vrefer', 'gone')).messages).toMatchObject([{ text: 'a needle of old' }]);
  }
  expect(await needles()).toBe(13);
  expect((await json('confer', 'storage')).projects).toMatchObject([{ kept: 121 }]);
});

test('Ctrl-C does not make a first sync start over', async () => {
  const { start, json, conferHome } = withHistory();
  const sync = start(['confer', 'sync']);
  await until(() => existsSync(join(conferHome, 'data/kept.db')));
  sync.kill('SIGINT');
  await sync;
  expect((await json('confer', 'sync')).updated).toBeLessThan(120);
});

test('a full disk gives right results and loses nothing', async () => {
  const { run, shell, json, session, needles } = withHistory();
  const gone = session('gone').talk('a needle of old');
  await run('vsearch', 'old', '--session', 'gone');
  gone.delete();
  const search = await shell('ulimit -f 1000; vsearch needle --json');
  expect([JSON.parse(search.stdout).totalSessions, search.stderr]).toEqual([
    13,
    expect.stringMatching(/cannot write .*index\.db/),
  ]);
  expect(await shell('ulimit -f 1000; confer sync')).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('free some space'),
  });
  expect([await needles(), (await json('vrefer', 'gone')).total]).toEqual([13, 1]);
});

test('with a read-only home, search and reading are complete and current, and write nothing', async () => {
  const { run, json, session, written, needles, conferHome } = withHistory(20, 1);
  await run('confer', 'sync');
  makeReadOnly(conferHome);
  const state = () => filesBelow(conferHome).map((path) => `${path} ${statSync(path).mtimeMs}`);
  const before = state();
  written[1].add('user', 'a late needle');
  written[0].add('user', 'rewound', { parentUuid: null });
  written[10].delete();
  session('new').talk('a new needle');
  const { stdout, stderr } = await run('vsearch', 'needle', '--json');
  expect([
    JSON.parse(stdout)
      .hits.map(({ sessionId }) => sessionId)
      .sort(),
    stderr,
  ]).toEqual([['new', 's1', 's10'], '']);
  expect((await json('vrefer', 's1', '--last', '2')).messages).toMatchObject([
    { index: 1 },
    { index: 2, text: 'a late needle' },
  ]);
  expect([await needles(), state()]).toEqual([3, before]);
});

test.each([
  ['no index', () => {}],
  ['a damaged index', (conferHome) => writeFileSync(join(conferHome, 'cache/index.db'), 'junk'.repeat(999))],
])('with a read-only home and %s, it scans and suggests a sync', async (_, prepare) => {
  const { run, home, conferHome } = withHistory(20, 1);
  if (prepare.length > 0) await run('confer', 'sync');
  prepare(conferHome);
  makeReadOnly(home);
  const { stdout, stderr } = await run('vsearch', 'needle', '--json');
  expect([JSON.parse(stdout).totalSessions, stderr]).toEqual([2, expect.stringContaining('`confer sync`')]);
  for (const line of [
    ['vrefer', '--list'],
    ['vrefer', 's1'],
    ['confer', 'export', 's1'],
    ['confer', 'doctor'],
  ]) {
    expect(await run(...line)).toMatchObject({ exitCode: 0, stderr: '' });
  }
});
