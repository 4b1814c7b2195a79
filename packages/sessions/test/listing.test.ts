import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { builtInAdapters } from '../../core/src/index.js';
import { idsOf, newWorld } from '../../core/test/world.js';
import { openSqliteStore } from '../../store/src/index.js';

/** The claude adapter, counting the calls of each of its reader's methods. */
function countingClaude() {
  const claude = builtInAdapters.find(({ kind }) => kind === 'claude');
  const calls = { list: 0, describe: 0, events: 0 };
  const read = { ...claude.read, roots: ({ home }) => [join(home, '.claude')] };
  for (const name of Object.keys(calls)) {
    read[name] = (...given) => {
      calls[name]++;
      return claude.read[name](...given);
    };
  }
  const during = async (work) => {
    Object.assign(calls, { list: 0, describe: 0, events: 0 });
    await work();
    return { ...calls };
  };
  return { adapters: [{ ...claude, read }], during };
}

async function warmWorld() {
  const world = newWorld();
  const { adapters, during } = countingClaude();
  const sessions = ['one', 'two', 'three'].map((id) => world.session(`session-${id}`).talk(`about ${id}`, 'fine'));
  world.session('session-private', { cwd: '/private/a' }).talk('walnut');
  const confer = world.open({ adapters, config: { exclude: ['/private'] } });
  await confer.sync();
  return { ...world, confer, during, sessions };
}

test('a whole id costs that session alone, and is read as it is now', async () => {
  const { confer, during, sessions, texts } = await warmWorld();
  expect(await during(() => texts('session-two', confer))).toEqual({ list: 0, describe: 0, events: 0 });
  sessions[1].talk('more').named('Renamed');
  const calls = await during(async () => {
    expect(await confer.readSession({ session: 'session-two' })).toMatchObject({ name: 'Renamed', total: 3 });
  });
  expect(calls).toEqual({ list: 0, describe: 1, events: 1 });
});

test('a search lists the stores once, and reads only what has changed or is excluded and may match', async () => {
  const { confer, during, sessions } = await warmWorld();
  const search = (query) => during(async () => expect(idsOf(await confer.searchSessions({ query }))).toHaveLength(1));
  expect(await search('three')).toEqual({ list: 1, describe: 0, events: 0 });
  sessions[0].talk('hazelnut');
  expect(await search('hazelnut')).toEqual({ list: 1, describe: 1, events: 1 });
  expect(await search('hazelnut')).toEqual({ list: 1, describe: 0, events: 0 });
  expect(await search('walnut')).toEqual({ list: 1, describe: 1, events: 1 });
});

test('a list looks at an excluded session only to show it', async () => {
  const { confer, during } = await warmWorld();
  expect((await during(() => confer.listSessions({ project: '/work' }))).describe).toBe(0);
  const { sessions } = await confer.listSessions({ project: '/private/a' });
  expect(sessions).toMatchObject([{ name: 'walnut', cwd: '/private/a' }]);
  expect((await confer.readSession({ session: 'walnut' })).sessionId).toBe('session-private');
});

test('operations that come in together share one refresh', async () => {
  const { confer, during } = await warmWorld();
  const calls = await during(() => Promise.all(Array.from({ length: 10 }, () => confer.listSessions({ limit: 1 }))));
  expect(calls.list).toBe(1);
});

test('requests that waited in a queue share a refresh that started after they came in, and no earlier one', async () => {
  const { confer, during, session } = await warmWorld();
  const receivedAt = Date.now() - 1;
  const lists = async () => {
    for (let left = 3; left > 0; left--) await confer.listSessions({ limit: 1 }, { receivedAt });
  };
  expect((await during(lists)).list).toBe(1);
  session('session-new').talk('just now');
  expect(idsOf(await confer.listSessions({}, { receivedAt: Date.now() }))).toContain('session-new');
});

test('after any changes, the stored listing answers as one that is worked out afresh', async () => {
  const id = fc.constantFrom('session-a1', 'session-a2', 'session-b1', 'session-é');
  const kinds = ['talk', 'talk', 'name', 'delete', 'rename', 'archive', 'forget', 'search', 'list', 'exclude'];
  const steps = fc.array(fc.tuple(fc.constantFrom(...kinds), id), { minLength: 4, maxLength: 12 });
  const property = fc.asyncProperty(steps, async (steps) => {
    const { confer, conferHome, home, open, session } = newWorld();
    const files = new Map();
    const ignoreMissing = (error) => expect(error.code).toBe('not_found');
    for (const [at, [kind, id]] of steps.entries()) {
      const options = { cwd: `/work/${id.at(-1)}`, time: `2026-03-01T10:${10 + at}:00Z` };
      if (kind === 'talk') files.set(id, (files.get(id) ?? session(id, options)).talk(`word ${at}`, 'reply'));
      if (kind === 'name') files.get(id)?.named(`word title ${at}`);
      if (kind === 'delete') files.get(id)?.delete();
      if (kind === 'delete') files.delete(id);
      if (kind === 'rename') await confer.renameSession({ session: id, name: `own ${at}` }).catch(ignoreMissing);
      if (kind === 'archive') await confer.archiveSession({ session: id, archived: true }).catch(ignoreMissing);
      if (kind === 'forget') await confer.forgetSessions({ session: id }).catch(ignoreMissing);
      if (kind === 'search') await confer.searchSessions({ query: 'word' });
      if (kind === 'list') await confer.listSessions();
      if (kind === 'exclude') await confer.setSetting({ key: 'exclude', words: [options.cwd] });
    }

    // A store without a listing, on a copy of the same data.
    const copy = join(home, 'copy');
    await confer.setSetting({ key: 'keep', words: ['true'] });
    cpSync(conferHome, copy, { recursive: true });
    const afresh = open({ env: { CONFER_HOME: copy }, store: { ...openSqliteStore(copy), listing: undefined } });
    const answers = async (asked) => [
      (await asked.listSessions()).sessions,
      await asked.listSessions({ project: '/work/1', since: '2026-03-01T10:12Z', limit: 1 }),
      { ...(await asked.searchSessions({ query: 'word' })), warnings: [] },
    ];
    expect(await answers(confer)).toEqual(await answers(afresh));
    rmSync(copy, { recursive: true });
  });
  await fc.assert(property, { seed: 2026, numRuns: 40 });
});
