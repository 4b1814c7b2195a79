import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { absolutePath, exclusionPatterns, isOnLocalDisk, matching, pathFrom, within } from '@confer/host';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../test/scratch.js';

// Paths on shares are only ever compared as text here.
test.for([
  ['/work/shop', '/work/shop/api', true],
  ['/work/shop', '/work/shop2', false],
  ['/work/shop', '/work/Shop', false],
  ['/work/shop', '/work/shop/../secret', false],
  ['/work/./shop', '/work//blog/../shop', true],
  ['C:\\Work', 'C:\\..\\Work\\.\\shop', true],
  ['\\\\files\\team\\shop', '\\\\files\\team\\blog\\..\\shop', true],
  ['/Users/ana/Shop', '/users/Ana/shop/api', true],
  ['/Users/ana/CAF\u00c9', '/Users/ana/cafe\u0301/menu', true],
  ['/var/folders/x1/T', '/private/var/folders/x1/T/shop', true],
  ['/private/tmp/shop', '/tmp/shop', true],
  ['/work/shop', '/private/work/shop', false],
  ['C:\\Work\\Shop\\', 'c:/work/shop/api', true],
  ['C:\\Work\\Shop', 'D:\\Work\\Shop', false],
  ['C:\\', 'c:\\work', true],
  ['C:\\Work', '\\\\?\\C:\\work\\shop', true],
  ['\\\\?\\C:\\Work', 'c:\\work\\shop', true],
  ['C:\\Work', '/mnt/c/work/shop', true],
  ['/mnt/c/work', 'C:\\Work\\Shop', true],
  ['\\\\files\\Team', '\\\\FILES\\team\\shop', true],
  ['\\\\files\\team', '\\\\?\\UNC\\files\\team\\shop', true],
  ['\\\\?\\UNC\\files\\team', '\\\\files\\team', true],
  ['\\\\files\\team', '/files/team', false],
])('%s holds %s: %s', ([folder, directory, expected]) => {
  expect(within([folder], false)(directory)).toBe(expected);
});

test('a folder of any name holds what is below it, and not its neighbour', () => {
  const names = fc.string({ unit: 'grapheme', minLength: 1 }).filter((name) => !/[\\/]/.test(name));
  const holds = fc.property(fc.constantFrom('/work/', '/Users/', 'C:\\'), names, (root, name) => {
    const isInside = within([root + name], false);
    expect([isInside(`${root}${name}/api`), isInside(`${root}${name}2`)]).toEqual([true, false]);
  });
  fc.assert(holds, { seed: 20 });
});

test.for(['linux', 'darwin', 'win32'])('on %s, a folder that exists compares as its disk does', (platform) => {
  const parent = scratchFolder();
  mkdirSync(join(parent, 'client'));
  const respelled = join(parent, 'CLIENT');
  expect(within([join(parent, 'client')], true, platform)(respelled)).toBe(existsSync(respelled));
});

test('a folder that is gone compares as the platform usually does', () => {
  expect(within(['/gone/client'], true, 'darwin')('/gone/Client')).toBe(true);
  expect(within(['/gone/client'], true, 'linux')('/gone/Client')).toBe(false);
});

test('an exclusion ignores letter case wherever the file system may', () => {
  const excludes = (folder, directory, platform) => matching(exclusionPatterns([folder], platform))(directory);
  expect(excludes('/opt/client', '/opt/Client/api', 'darwin')).toBe(true);
  expect(excludes('/opt/client', '/opt/Client/api', 'win32')).toBe(true);
  expect(excludes('/opt/client', '/opt/Client/api', 'linux')).toBe(false);
  expect(excludes('/users/ana/client', '/Users/ana/Client', 'linux')).toBe(true);
  expect(excludes('/', 'C:\\work', 'linux')).toBe(true);
});

test.for([
  ['linux', '~/shop', '/home/ana/shop'],
  ['darwin', '../blog', '/home/ana/blog'],
  ['linux', 'C:\\work\\api\\..\\shop', 'C:\\work\\shop'],
  ['darwin', '\\\\files\\team\\shop', '\\\\files\\team\\shop'],
  ['win32', '~\\shop', 'C:\\Users\\ana\\shop'],
  ['win32', '../blog', 'C:\\Users\\ana\\blog'],
  ['win32', 'd:/work', 'd:\\work'],
  ['win32', '/work/shop', '/work/shop'],
])('on %s, %s is %s', ([platform, typed, expected]) => {
  const home = platform === 'win32' ? 'C:\\Users\\ana' : '/home/ana';
  expect(absolutePath({ host: { home, env: {} }, cwd: `${home}/shop` }, typed, platform)).toBe(expected);
});

test("only a directory on this machine's own disks is looked at in passing", () => {
  const paths = ['/work', 'C:\\work', '\\\\?\\C:\\work', '\\\\files\\team', '//files/team/', '\\\\?\\UNC\\files\\team'];
  expect(paths.filter((path) => isOnLocalDisk(path, 'win32'))).toEqual(['C:\\work', '\\\\?\\C:\\work']);
  expect(paths.filter((path) => isOnLocalDisk(path, 'darwin'))).toEqual(['/work', '//files/team/']);
});

test.for([
  ['/work/shop', '/work/shop/src/cart.ts', 'src/cart.ts'],
  ['/work/shop', '/work/shop2/cart.ts', '/work/shop2/cart.ts'],
  ['/work/shop', '/work/shop', '/work/shop'],
  ['/work/shop', '/work/blog/../shop/cart.ts', 'cart.ts'],
  ['C:\\Work\\Shop', 'c:\\work\\shop\\src\\Cart.ts', 'src\\Cart.ts'],
  ['\\\\?\\C:\\Work', 'C:/Work/cart.ts', 'cart.ts'],
  ['/private/tmp/shop', '/tmp/shop/cart.ts', 'cart.ts'],
])('from %s, %s is shown as %s', ([folder, path, expected]) => {
  expect(pathFrom(folder, path)).toBe(expected);
});
