import { expect, test } from 'vitest';
import { writeFiles } from '../../../test/scratch.js';
import { idsOf, newWorld } from './world.js';

const FOLDERS = {
  linux: '/work/shop',
  linuxTwin: '/work/Shop',
  mac: '/Users/Zoe\u0308/Shop/api',
  macTemporary: '/private/var/folders/x1/T/trial',
  windows: 'C:\\Users\\Иван\\Shop',
  windowsLong: '\\\\?\\c:\\users\\иван\\shop\\api',
  wsl: '/mnt/c/Users/Иван/Shop',
  odd: 'C:\\[old] a*b',
};

function mixedWorld() {
  const world = newWorld();
  for (const [id, cwd] of Object.entries(FOLDERS)) world.session(id, { cwd }).talk(`tea of ${id}`, 'Fine.');
  return world;
}

test.for([
  ['/work/shop', 'linux'],
  ['/Users/zo\u00eb/shop', 'mac'],
  ['/var/folders/x1/T', 'macTemporary'],
  ['c:/users/ИВАН/shop/', 'windows windowsLong wsl'],
  ['/mnt/c/Users', 'windows windowsLong wsl'],
  ['c:\\[OLD] a*b', 'odd'],
  ['c:\\[old] a*', ''],
  ['shop', 'linux mac windows windowsLong'],
  ['shop\\API', 'mac windowsLong'],
])('the project %s keeps: %s', async ([project, expected]) => {
  const world = mixedWorld();
  await world.confer.sync();
  for (const confer of [world.confer, world.scanning]) {
    const listed = await confer.listSessions({ project });
    const found = await confer.searchSessions({ query: 'tea', project });
    expect(idsOf(listed).sort().join(' ')).toBe(expected);
    expect(idsOf(found).sort().join(' ')).toBe(expected);
  }
});

test('an excluded folder is stored in none of its spellings, and each directory is shown as it was recorded', async () => {
  const world = mixedWorld();
  const confer = world.open({ config: { exclude: ['/users/zo\u00eb', 'c:/users/иван', '/var/folders'] } });
  await confer.sync();
  expect(Object.keys(FOLDERS).filter((id) => world.stores(`tea of ${id}`))).toEqual(['linux', 'linuxTwin', 'odd']);
  const { sessions } = await confer.listSessions();
  expect(Object.fromEntries(sessions.map(({ sessionId, cwd }) => [sessionId, cwd]))).toEqual(FOLDERS);
});

test('usage and storage count the spellings of a directory as one project', async () => {
  const world = newWorld();
  const folders = ['C:\\Work\\Shop', 'c:\\work\\shop', '\\\\?\\C:\\Work\\Shop', '/work/shop', '/work/Shop'];
  for (const [at, cwd] of folders.entries()) world.session(`session-${at}`, { cwd }).talk('tea').reply('Fine.');
  await world.confer.sync();
  const { rows } = await world.confer.usage({ by: 'project' });
  const { projects } = await world.confer.storage();
  expect(rows.map(({ calls }) => calls).sort()).toEqual([1, 1, 3]);
  expect(projects.map(({ sessions }) => sessions).sort()).toEqual([1, 1, 3]);
});

test('a file is found in any letter case where its platform ignores that', async () => {
  const world = newWorld();
  const read = (id, file_path) => world.session(id, { cwd: FOLDERS[id] }).talk('Look').tool('Read', { file_path }, '');
  read('linux', 'docs/README.md');
  read('mac', 'docs/README.md');
  read('windows', 'C:\\Users\\Иван\\Shop\\Docs\\ReadMe.md');
  await world.confer.sync();
  for (const confer of [world.confer, world.scanning]) {
    const withFile = async (file) => idsOf(await confer.searchSessions({ file })).sort();
    expect(await withFile('docs/README.md')).toEqual(['linux', 'mac', 'windows']);
    expect(await withFile('docs\\readme.md')).toEqual(['mac', 'windows']);
    expect(await withFile('c:/users/иван/shop/docs/readme.md')).toEqual(['windows']);
  }
});

test("a directory of another platform is not taken for a part of the current directory's repository", async () => {
  const world = mixedWorld();
  const before = process.cwd();
  writeFiles(world.home, { '.git/config': '[remote "origin"]\n\turl = https://git.example/blog.git\n' });
  process.chdir(world.home);
  const listed = await world.confer
    .listSessions({ repository: 'git.example/blog' })
    .finally(() => process.chdir(before));
  expect(idsOf(listed)).toEqual([]);
});
