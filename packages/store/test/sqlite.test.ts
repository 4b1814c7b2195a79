import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openDatabase } from '@confer/sqlite';
import { DerivedDataError, openSqliteStore } from '@confer/store';
import { storeTests } from '@confer/store/testing';
import { describe, expect, test } from 'vitest';
import { filesBelow, scratchFolder, UNWRITABLE } from '../../../test/scratch.js';

describe('the contract', () => {
  const factory = () => {
    const home = scratchFolder();
    return () => openSqliteStore(home);
  };
  for (const { name, run } of storeTests(factory)) test(name, run);
});

const message = {
  index: 0,
  role: 'user',
  text: 'original',
  timestamp: null,
  tools: [],
  paths: [],
  words: 'original',
  tags: [],
};
const change = { key: 'a', messages: [message], state: { revision: '1', total: 1, characters: 8 } };

async function filled() {
  const home = join(scratchFolder(), 'new', 'confer');
  const store = openSqliteStore(home);
  for (const shelf of [store.index, store.kept]) await shelf.write([change]);
  await store.close();
  return { home, store };
}

test('its files are private to the user', async () => {
  const { home } = await filled();
  expect([home, join(home, 'data'), ...filesBelow(home)].map((path) => statSync(path).mode & 0o777)).toEqual([
    0o700, 0o700, 0o600, 0o600,
  ]);
});

test('a newer durable format is refused by name, and left untouched', async () => {
  const { home, store } = await filled();
  const path = join(home, 'data', 'kept.db');
  openDatabase(path).exec('PRAGMA user_version = 99');
  const before = readFileSync(path);
  const refusal = { code: 'version_mismatch', message: expect.stringMatching(/kept\.db has format 99/) };
  await expect(store.kept.states()).rejects.toMatchObject(refusal);
  await expect(store.kept.write([change])).rejects.toMatchObject(refusal);
  expect(readFileSync(path).equals(before)).toBe(true);
});

test('notices changed text inside a sound page', async () => {
  const { home, store } = await filled();
  const path = join(home, 'cache', 'index.db');
  writeFileSync(path, readFileSync(path, 'latin1').replace('"original"', '"orig\xffnal"'), 'latin1');
  await expect(store.index.messages('a', 0, 1)).rejects.toBeInstanceOf(DerivedDataError);
});

test('follows files that are deleted under it', async () => {
  const { home, store } = await filled();
  expect((await store.index.states()).size).toBe(1);
  rmSync(join(home, 'cache'), { recursive: true });
  expect((await store.index.states()).size).toBe(0);
  await store.index.write([change]);
  expect((await openSqliteStore(home).index.states()).size).toBe(1);
});

// Node's own way to make folders never returns below Linux's /proc.
const NOWHERE = process.platform === 'linux' ? [UNWRITABLE, '/proc/nowhere/confer'] : [UNWRITABLE];

test.each(NOWHERE)('reads as empty and refuses writes at %s', async (home) => {
  const store = openSqliteStore(home);
  expect((await store.catalog.entries()).size).toBe(0);
  await expect(store.kept.write([change])).rejects.toMatchObject({ code: 'unavailable' });
});
