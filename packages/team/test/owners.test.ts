import { expect, test } from 'vitest';
import { freePort } from '../../../test/postgres-cluster.mjs';
import { idsOf, newWorld } from '../../core/test/world.js';
import { newTeam } from './team.js';

async function twoUsers() {
  const team = await newTeam();
  const machines = {};
  for (const [name, user] of Object.entries({ desk: 'ann', laptop: 'ann', tower: 'bo' })) {
    machines[name] = await team.newMachine(name, user);
    machines[name].session(`${name}-session`).talk('a bucket').reply('Yes.', { input: 1 });
    await machines[name].confer.push({ projects: ['/work/shop'] });
  }
  return { ...team, ...machines };
}

test("owner and mine filter lists, searches and usage, with the machine's unpushed sessions as the caller's", async () => {
  const { desk } = await twoUsers();
  desk.session('unpushed-session', { cwd: '/work/blog' }).talk('a bucket').reply('Yes.', { input: 1 });
  const anns = ['desk-session', 'laptop-session', 'unpushed-session'];
  for (const [filter, expected] of [
    [{ mine: true }, anns],
    [{ owner: 'Ann' }, anns],
    [{ owner: 'bo' }, ['tower-session']],
    [{ owner: 'nobody' }, []],
  ]) {
    const list = await desk.confer.listSessions(filter);
    expect([idsOf(list).sort(), list.filteredOut]).toEqual([expected, 4 - expected.length]);
    expect(idsOf(await desk.confer.searchSessions({ query: 'bucket', ...filter })).sort()).toEqual(expected);
    expect((await desk.confer.usage({ by: 'session', ...filter })).rows.map(({ key }) => key).sort()).toEqual(expected);
  }
  await expect(desk.confer.listSessions({ mine: true, owner: 'bo' })).rejects.toThrow('not both');
});

test("on a server, the machine's own sessions are the operator's, and storage counts the pushed ones", async () => {
  const { world, operator, tower } = await twoUsers();
  world.session('servers-own').talk('a bucket');
  const listed = async (filter) => idsOf(await operator.listSessions(filter, { caller: 'operator' }));
  expect([await listed({ mine: true }), await listed({ owner: 'operator' }), await listed({ owner: 'bo' })]).toEqual([
    ['servers-own'],
    ['servers-own'],
    ['tower-session'],
  ]);
  await tower.confer.push({ unshare: ['/work/shop'] });
  expect((await operator.storage()).pushed).toEqual([
    { owner: 'ann', machine: 'desk', sessions: 1, messages: 2 },
    { owner: 'ann', machine: 'laptop', sessions: 1, messages: 2 },
  ]);
});

test('without a server, all sessions are mine, and an owner is refused with the cause', async () => {
  const { confer, session } = newWorld();
  session('some-session').talk('a bucket');
  expect((await confer.listSessions({ mine: true })).total).toBe(1);
  await expect(confer.listSessions({ owner: 'bo' })).rejects.toThrow('owners only on a server');
});

test("an operation that needs a session's original says whose machine has it", async () => {
  const { confer } = (await twoUsers()).desk;
  const session = 'tower-session';
  for (const call of [
    () => confer.resumeCommand({ session }),
    () => confer.renameSession({ session, name: 'Mine' }),
    () => confer.archiveSession({ session, archived: true }),
    () => confer.tell({ session, text: 'hello' }),
    () => confer.waitForSession({ session }),
  ]) {
    await expect(call()).rejects.toMatchObject({
      code: 'not_found',
      message: "tower-se is on bo's machine tower, and this works only there",
      hint: expect.stringContaining('confer continue tower-se'),
    });
  }
  await expect(confer.resumeCommand({ session: 'nothing at all' })).rejects.toThrow('no session matches');
  expect((await confer.resumeCommand({ session: 'desk-session@desk' })).argv).toContain('desk-session');
});

test('storage says so when the database with the pushed sessions is away', async () => {
  const env = { CONFER_DATABASE_URL: `postgres://confer@127.0.0.1:${await freePort()}/confer` };
  const { warnings } = await newWorld().open({ env }).storage();
  expect(warnings).toEqual([expect.stringContaining('pushed sessions are not counted: cannot use PostgreSQL')]);
});
