import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SECRET } from '../../../test/claude-history.js';
import { writeFiles } from '../../../test/scratch.js';
import { newWorld } from './world.js';

const inputs = ({ rows }) => Object.fromEntries(rows.map(({ key, input }) => [key, input]));
const inputOf = async (confer, filter) => (await confer.usage(filter)).total.input;

test('counts a fork’s copied calls in its parent, and rolls sub-agents up, alike with and without an index', async () => {
  const { session, confer, scanning } = newWorld();
  // The fork's key sorts first and its copy has the parent's times, so only the link tells which is which.
  session('parent').talk('Plan it.').reply('Planned.', { id: 'shared' });
  session('a-fork')
    .add('user', 'Plan it.', { forkedFrom: { sessionId: 'parent' } })
    .reply('Planned.', { id: 'shared' })
    .reply('More.', { input: 20 });
  session('helper', { parent: 'parent', cwd: '/work/shop' }).talk('Look.').reply('Seen.', { input: 300 });
  session('silent').talk('Hello?');

  for (const using of [scanning, confer, confer]) {
    const all = await using.usage({ by: 'session' });
    expect(inputs(all)).toEqual({ parent: 1300, 'a-fork': 20 });
    expect(all).toMatchObject({ sessions: 3, sessionsWithoutUsage: 1, total: { calls: 3, output: 300 } });
    for (const [reference, input] of Object.entries({ parent: 1300, 'a-fork': 20, helper: 300, silent: null })) {
      expect([reference, await inputOf(using, { session: reference })]).toEqual([reference, input]);
    }
  }
  expect((await confer.describeSelf({ session: 'parent' })).usage).toMatchObject({ input: 1300, calls: 2 });
});

test('groups by the time of each call, in a time zone, and filters calls by date', async () => {
  const { session, confer } = newWorld();
  const long = session('long', { time: '2026-03-01T23:30:00Z' }).talk('Go.').reply('Sunday.', { input: 1 });
  long.start = Date.parse('2026-04-02T12:00:00Z');
  long.reply('Thursday.', { input: 20 });
  session('other', { cwd: '/work/loom', time: '2026-03-02T10:00:00Z' })
    .talk('Go.')
    .reply('Monday.', { input: 300, model: 'claude-opus-4-1' });
  const grouped = async (by, timeZone = 'UTC') => inputs(await confer.usage({ by, timeZone }));

  expect(await grouped('day')).toEqual({ '2026-03-01': 1, '2026-03-02': 300, '2026-04-02': 20 });
  expect(await grouped('day', 'Asia/Kathmandu')).toEqual({ '2026-03-02': 301, '2026-04-02': 20 });
  expect(await grouped('week')).toEqual({ '2026-02-23': 1, '2026-03-02': 300, '2026-03-30': 20 });
  expect(await grouped('month')).toEqual({ '2026-03': 301, '2026-04': 20 });
  expect(await grouped('agent')).toEqual({ claude: 321 });
  expect(await grouped('project')).toEqual({ '/work/loom': 300, '/work/shop': 21 });
  expect(await grouped('model')).toEqual({ 'claude-opus-4-1': 300, 'claude-sonnet-4-20250514': 21 });
  expect(await inputOf(confer, { until: '2026-03-20' })).toBe(301);
  expect(await inputOf(confer, { since: '2026-03-20' })).toBe(20);
  expect(await inputOf(confer, { on: '2026-03-25..2026-04-05' })).toBe(20);
  expect(await inputOf(confer, { project: '/work/loom' })).toBe(300);
  await expect(confer.usage({ timeZone: 'Mars/Olympus' })).rejects.toMatchObject({ code: 'validation_error' });
});

test('takes the agent’s own cost, else the list price, and counts what it cannot know', async () => {
  const { session, confer } = newWorld();
  const usage = { input_tokens: 5, output_tokens: 5 };
  session('priced')
    .talk('Go.')
    .reply('Listed.', { input: 100_000, output: 10_000 })
    .add('assistant', 'Own.', { costUSD: 2, message: { id: 'own', model: 'claude-opus-4-1', usage, content: 'Own.' } });
  session('strange')
    .talk('Go.')
    .reply('Unknown.', { model: `private ${SECRET}` });

  expect(await confer.usage()).toMatchObject({
    total: {
      cost: 2.45,
      listPrice: 0.45,
      calls: 3,
      unpriced: 1,
      reasoning: null,
      unsaved: { input: 0, cached: 1, reasoning: 3 },
    },
    unpricedModels: ['private [redacted]'],
  });
  expect((await confer.usage({ session: 'strange' })).total).toMatchObject({ input: 1000, cost: null });
});

test('follows a growing session, and counts a reply once that was still streaming at the last look', async () => {
  const { session, confer } = newWorld();
  const growing = session('growing').talk('Go.').reply('Half', { id: 'streamed', output: 1 });
  await confer.usage();
  growing
    .reply('and the rest.', { id: 'streamed', output: 50 })
    .talk('On.')
    .reply('Next.', { model: 'claude-opus-4-1', output: 7 });
  // The first is answered without a sync.
  for (const input of [{ session: 'growing' }, { by: 'model' }, { session: 'growing' }]) {
    const { rows } = await confer.usage(input);
    expect(rows.map(({ key, output }) => [key, output])).toEqual([
      ['claude-opus-4-1', 7],
      ['claude-sonnet-4-20250514', 50],
    ]);
  }
});

test('keeps the calls that a source has lost, also through a rebuild and after the file is gone, until it is forgotten', async () => {
  const { session, confer } = newWorld();
  const shrinking = session('shrinking').talk('Go.').reply('One.');
  const start = readFileSync(shrinking.path);
  shrinking.talk('On.').reply('Two.', { input: 20 });
  await confer.usage();

  writeFileSync(shrinking.path, start);
  expect(await inputOf(confer)).toBe(1020);
  await confer.sync({ rebuild: true });
  expect(await inputOf(confer)).toBe(1020);
  rmSync(shrinking.path);
  await confer.sync({ rebuild: true });
  expect([await inputOf(confer), await inputOf(confer, { session: 'shrinking' })]).toEqual([1020, 1020]);
  expect(JSON.stringify(await confer.listSessions())).not.toContain('calls');
  await confer.forgetSessions({ session: 'shrinking' });
  expect(await inputOf(confer)).toBe(null);
});

test('counts an excluded project without storing anything of it', async () => {
  const { session, confer, conferHome, stores } = newWorld();
  writeFiles(conferHome, { 'config.json': JSON.stringify({ exclude: ['/work/private'] }) });
  session('private', { cwd: '/work/private' }).talk('Go.').reply('Done.', { model: 'okapi-1' });
  for (const _ of [1, 2]) expect(inputs(await confer.usage({ by: 'project' }))).toEqual({ '/work/private': 1000 });
  expect(stores('okapi-1')).toBe(false);
  expect(stores('"input":1000')).toBe(false);
});

test('names a session that cannot be read, and counts the others', async () => {
  const { session, confer, home } = newWorld();
  session('sound').talk('Go.').reply('Done.');
  writeFiles(join(home, '.continue/sessions'), { 'half.json': '{"history": [' });
  for (const _ of [1, 2]) {
    const { total, warnings } = await confer.usage();
    expect([total.input, warnings.join()]).toEqual([1000, expect.stringContaining('half.json is cut short')]);
  }
});

test('a report that is asked for again follows each change to the sessions, their marks and the settings', async () => {
  const { session, confer, open, stores } = newWorld();
  const growing = session('growing').talk('Go.').reply('Gone.', { input: 1 });
  session('secretive', { cwd: '/work/quietclient' }).talk('Go.').reply('Gone.', { input: 20 });
  const byProject = async (using = confer) => {
    const [first, again] = [await using.usage({ by: 'project' }), await using.usage({ by: 'project' })];
    expect(again).toEqual({ ...first, warnings: [] });
    return inputs(again);
  };

  expect(await byProject()).toEqual({ '/work/shop': 1, '/work/quietclient': 20 });
  growing.reply('More.', { input: 300 });
  expect(await byProject()).toEqual({ '/work/shop': 301, '/work/quietclient': 20 });
  // Another command sees the change first.
  growing.reply('Still more.', { input: 4000 });
  await open().listSessions({});
  expect(await byProject()).toEqual({ '/work/shop': 4301, '/work/quietclient': 20 });

  await confer.forgetSessions({ session: 'secretive' });
  expect(stores('quietclient')).toBe(false);
  expect(await byProject()).toEqual({ '/work/shop': 4301 });
});
