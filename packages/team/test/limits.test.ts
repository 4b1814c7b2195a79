// What a server refuses, and what a limited token must not learn.
import { describe, expect, test } from 'vitest';
import { startPostgres } from '../../../test/postgres.js';
import { idsOf } from '../../core/test/world.js';
import { openDatabase } from '../../sqlite/src/index.js';
import { newTeam } from './team.js';

const postgres = startPostgres();
const SHOP = { projects: ['/work/shop'] };
const changeOf = (id, cwd) => ({
  ...{ kind: 'claude', id, cwd, name: '', isTitled: false, archived: false },
  ...{ base: null, from: 0, messages: [], revision: 'r', digest: 'd', priorDigest: '' },
});

test('sessions that the server refuses are named, and the others arrive', async () => {
  const team = await newTeam();
  const desk = await team.newMachine('desk', 'ann', ['/work/shop']);
  for (const id of ['first-one', 'copy\tof', 'second-one', 'third-one']) desk.session(id).talk('a word');
  desk.session('outside-one', { cwd: '/work/blog' }).talk('a word');
  const { pushed, failed, warnings } = await desk.confer.push({ projects: ['/work'] });
  expect([pushed.length, failed]).toEqual([3, 2]);
  expect(warnings.sort()).toEqual([
    expect.stringMatching(/^copy\\tof was not pushed: .*control characters/),
    expect.stringMatching(/^outside-one was not pushed: .*outside this token's projects/),
  ]);
  expect(await desk.confer.push()).toMatchObject({ pushed: [], unchanged: 3, failed: 2 });
});

describe.each(['SQLite', 'PostgreSQL'])('on %s, a token that is limited to a project', (store) => {
  async function limitedTeam(context) {
    const team = await newTeam(store === 'SQLite' ? {} : { CONFER_DATABASE_URL: await postgres.newDatabase(context) });
    const [desk, limited] = [await team.newMachine('desk', 'ann'), await team.newMachine('ci', 'cy', ['/work/shop'])];
    return { ...team, desk, limited };
  }

  test('gets short ids that depend only on what it sees', async (context) => {
    const { desk, limited } = await limitedTeam(context);
    for (const id of ['abcdef12-3456-a', 'twins-00-1a', 'twins-00-2a']) desk.session(id).talk('a word');
    for (const id of ['abcdef12-3456-b', 'twins-00-1b']) desk.session(id, { cwd: '/work/secret' }).talk('a word');
    await desk.confer.push({ projects: ['/work'] });
    const { sessions } = await limited.confer.listSessions();
    expect(sessions.map(({ ref }) => ref).sort()).toEqual(['abcdef12', 'twins-00-1', 'twins-00-2']);
    for (const { ref, sessionId } of sessions)
      expect(await limited.confer.readSession({ session: ref })).toMatchObject({ sessionId, ref });
  });

  test('is not told the id of a parent or a forerunner in another project', async (context) => {
    const { operator, limited } = await limitedTeam(context);
    const changes = [
      changeOf('hidden-parent', '/work/secret'),
      { ...changeOf('the-child', '/work/shop'), parent: { id: 'hidden-parent', relation: 'fork' } },
      { ...changeOf('the-sequel', '/work/shop'), continuedFromId: 'hidden-parent' },
      { ...changeOf('the-grandchild', '/work/shop'), parent: { id: 'the-child', relation: 'fork' } },
    ];
    await operator.receivePush({ origin: '0'.repeat(16), machine: 'desk', changes });
    const { confer } = limited;
    const answers = [await confer.listSessions(), await confer.usage({ by: 'session' })];
    for (const session of ['the-child', 'the-sequel'])
      answers.push(await confer.readSession({ session }), await confer.describeSelf({ session }));
    expect(JSON.stringify(answers)).not.toContain('hidden-parent');
    expect((await confer.readSession({ session: 'the-grandchild' })).parentSessionId).toBe('the-child');
  });

  test('neither reads nor writes a directory that only starts in it', async (context) => {
    const { operator, limited } = await limitedTeam(context);
    const push = (id, cwd, options) =>
      operator.receivePush({ origin: '0'.repeat(16), machine: 'm', changes: [changeOf(id, cwd)] }, options);
    const caller = await operator.authenticate(limited.token);
    for (const cwd of ['/work/shop/../secret', '/work/shop/a/../..', '/work/shop\\..\\secret']) {
      await expect(push('refused', cwd, { caller }), cwd).rejects.toMatchObject({ code: 'forbidden' });
      await push(`outside ${cwd}`, cwd);
    }
    await push('inside', '/work/blog/../shop/./api', { caller });
    expect(idsOf(await limited.confer.listSessions())).toEqual(['inside']);
  });
});

test('a directory with .. in it stays out, on the machine and where an earlier release stored it', async () => {
  const { world, newMachine } = await newTeam();
  const desk = await newMachine('desk', 'ann');
  desk.session('inside-one').talk('a word');
  desk.session('outside-one', { cwd: '/work/shop/../secret' }).talk('a word');
  expect((await desk.confer.push(SHOP)).pushed).toMatchObject([{ sessionId: 'inside-one' }]);

  const database = openDatabase(`${world.conferHome}/data/pushed.db`);
  database.run("UPDATE sessions SET folder = '/work/shop/../secret/'");
  database.close();
  expect((await (await newMachine('ci', 'cy', ['/work/shop'])).confer.listSessions()).total).toBe(0);
});

test('excluding a directory says what stays on the server, until it is taken back', async () => {
  const { url, newMachine } = await newTeam();
  const { confer, session } = await newMachine('desk', 'ann');
  session('public-one').talk('a word');
  session('private-one', { cwd: '/work/shop/hr' }).talk('a word');
  await confer.push(SHOP);
  expect((await confer.setSetting({ key: 'exclude', words: ['/work/other'] })).warnings).toEqual([]);
  const wayOut = 'to take back: confer push --unshare /work/shop/hr';
  expect((await confer.setSetting({ key: 'exclude', words: ['/work/shop/hr'] })).warnings).toEqual([
    `what was already pushed from /work/shop/hr stays on ${url}; ${wayOut}`,
  ]);
  const note = `/work/shop/hr is excluded, but the server still has 1 session from there; ${wayOut}`;
  expect((await confer.push()).warnings).toContain(note);
  expect((await confer.doctor()).server.problems).toEqual([note]);

  expect(await confer.push({ unshare: ['/work/shop/hr'] })).toMatchObject({ withdrawn: 1, warnings: [] });
  expect(await confer.push()).toMatchObject({ pushed: [], unchanged: 1 });
  expect((await confer.doctor()).server).toMatchObject({ shared: ['/work/shop'], pushed: 1, problems: [] });
});
