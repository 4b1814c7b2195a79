import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../test/scratch.js';
import { lazyRead } from '../src/index.js';

test('imports nothing for a root that does not exist, and only the listing for one that does', async () => {
  const imported = [];
  const module = (name, exports) => async () => {
    imported.push(name);
    return exports;
  };
  const source = { id: 'one', path: '/one', fingerprint: '1' };
  const reader = lazyRead({
    version: 1,
    roots: () => [],
    list: module('list', { list: () => ({ sources: [source], problems: [] }) }),
    stamp: module('stamp', {}),
    describe: module('describe', {}),
    events: module('events', {}),
  });
  const home = scratchFolder();

  expect(await reader.list(join(home, 'absent'), { home, env: {} })).toEqual({ sources: [], problems: [] });
  // An agent's places on other systems must not keep its one store from being skipped.
  expect(await reader.stamp(join(home, 'absent'), { home, env: {} })).toBe('');
  expect(imported).toEqual([]);
  expect((await reader.list(home, { home, env: {} })).sources).toEqual([source]);
  expect(imported).toEqual(['list']);
  expect(reader.textFiles).toBeUndefined();
});
