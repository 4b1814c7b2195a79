import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { idsOf, newWorld } from '../../core/test/world.js';

const rewrite = (path, change) => writeFileSync(path, change(readFileSync(path, 'latin1')), 'latin1');

/** Three kept sessions, of which `gone` has no original. `damage` changes the bytes of one of Confer's files. */
async function keptWorld(damage, file = 'data/kept.db') {
  const world = newWorld();
  const written = Object.fromEntries(
    ['live', 'gone', 'other'].map((id) => [id, world.session(id).talk(`${id} walnut`, `${id} reply`)]),
  );
  await world.confer.renameSession({ session: 'other', name: 'Renamed' });
  await world.confer.sync();
  written.gone.delete();
  written.other.delete();
  await world.confer.close();
  const path = join(world.conferHome, file);
  rewrite(path, damage);
  return { ...world, written, path, dropIndex: () => rmSync(join(world.conferHome, 'cache'), { recursive: true }) };
}

const RECORDS = {
  message: (id) => (bytes) => bytes.replaceAll(`${id} reply`, `${id} r\xffply`),
  state: (id) => (bytes) => bytes.replaceAll(`${id}",{"revision"`, `${id}",{"revisioN"`),
  note: (id) => (bytes) => bytes.replaceAll(`"name":"${id} walnut"`, `"name":"${id} walnuT"`),
};

describe.each(Object.entries(RECORDS))('a damaged %s', (_, damageOf) => {
  test('costs one session, which is named and can be forgotten', async () => {
    const { confer, session, texts, dropIndex } = await keptWorld(damageOf('gone'));
    dropIndex();
    const fresh = session('fresh').talk('fresh walnut');
    const found = await confer.searchSessions({ query: 'walnut' });
    expect(idsOf(found).sort()).toEqual(['fresh', 'live', 'other']);
    expect(found.warnings).toEqual([expect.stringMatching(/session gone.*--rebuild/)]);
    fresh.delete();
    expect(await texts('fresh')).toEqual(['fresh walnut']);

    expect(await confer.doctor()).toMatchObject({ damaged: true, problems: [expect.stringContaining('session gone')] });
    expect((await confer.sync({ rebuild: true })).warnings[0]).toContain('confer session forget gone');
    await confer.forgetSessions({ session: 'gone' });
    expect(await confer.doctor()).toMatchObject({ damaged: false, problems: [] });
  });

  test.each([
    ['original', 'live'],
    ['index', 'gone'],
  ])('is mended from the %s', async (source, id) => {
    const { confer, written, texts, dropIndex } = await keptWorld(damageOf(id));
    if (source === 'original') dropIndex();
    expect((await confer.doctor()).damaged).toBe(true);
    expect((await confer.sync({ rebuild: true })).warnings).toEqual([`mended the kept copy of session ${id}`]);
    expect((await confer.doctor()).damaged).toBe(false);
    written.live.delete();
    dropIndex();
    expect(await texts(`${id} walnut`)).toEqual([`${id} walnut`, `${id} reply`]);
  });
});

test('a session whose copy is damaged is still read as it grows', async () => {
  const { confer, written, dropIndex } = await keptWorld(RECORDS.message('live'));
  dropIndex();
  written.live.talk('hazelnut');
  const found = await confer.searchSessions({ query: 'hazelnut' });
  expect([idsOf(found), found.warnings]).toEqual([['live'], [expect.stringMatching(/session live.*--rebuild/)]]);
});

describe.each([
  ['overwritten', () => 'junk'.repeat(500)],
  ['zeroed at its end', (bytes) => bytes.slice(0, -16384) + '\0'.repeat(16384)],
])('a file of kept conversations that is %s', (_, damage) => {
  test('is left alone until a rebuild, which sets it aside and keeps all that the index has', async () => {
    const { confer, path, session, texts, dropIndex } = await keptWorld(damage);
    const damaged = readFileSync(path);
    session('fresh').talk('fresh walnut');
    expect(idsOf(await confer.searchSessions({ query: 'walnut' }))).toEqual(expect.arrayContaining(['fresh', 'live']));
    await expect(confer.sync()).rejects.toMatchObject({ hint: expect.stringContaining('--rebuild') });
    expect(await confer.doctor()).toMatchObject({ damaged: true, problems: [expect.stringContaining(path)] });
    expect(readFileSync(path).equals(damaged)).toBe(true);

    expect((await confer.sync({ rebuild: true })).warnings[0]).toContain(`${path}.damaged`);
    expect([existsSync(`${path}.damaged`), (await confer.doctor()).damaged]).toEqual([true, false]);
    dropIndex();
    expect(await texts('gone')).toEqual(['gone walnut', 'gone reply']);
  });
});

test('doctor also verifies the other durable files', async () => {
  const { confer, path } = await keptWorld((bytes) => bytes.replaceAll('Renamed', 'Renamec'), 'data/marks.db');
  expect(await confer.doctor()).toMatchObject({ damaged: true, problems: [expect.stringContaining(path)] });
});
