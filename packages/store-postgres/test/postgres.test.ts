import { storeTests } from '@confer/store/testing';
import { openPostgresStore } from '@confer/store-postgres';
import { describe, expect, test } from 'vitest';
import { sql, startPostgres } from '../../../test/postgres.js';

const postgres = startPostgres();

describe('the contract', () => {
  let url = '';
  for (const { name, run } of storeTests(() => () => openPostgresStore(url))) {
    test(name, async (context) => {
      url = await postgres.newDatabase(context);
      await run();
    });
  }
});

test('replicas that start together migrate once, and a newer format is refused untouched', async (context) => {
  const url = await postgres.newDatabase(context);
  const stores = Array.from({ length: 8 }, () => openPostgresStore(url));
  expect(await Promise.all(stores.map(({ journal }) => journal.head()))).toEqual(Array(8).fill(0));
  await sql(url, 'UPDATE confer.format SET version = 99');
  stores.push(openPostgresStore(url));
  await expect(stores[8].journal.head()).rejects.toMatchObject({ code: 'version_mismatch' });
  expect(await sql(url, 'SELECT version FROM confer.format')).toEqual([{ version: 99 }]);
  for (const store of stores) await store.close();
});

test('indexes a message with more words than one tsvector holds', async (context) => {
  const store = openPostgresStore(await postgres.newDatabase(context));
  const words = Array.from({ length: 30_000 }, (_, at) => `w${String(at).padStart(40, 'x')}`);
  const message = {
    index: 0,
    role: 'user',
    text: '',
    timestamp: null,
    tools: [],
    paths: [],
    tags: [],
    words: words.join(' '),
  };
  await store.index.write([{ key: 'a', messages: [message], state: { revision: '', total: 1, characters: 0 } }]);
  expect((await store.index.postings([words[0], words.at(-1)], [])).get('a')).toHaveLength(1);
  await store.close();
});

test('names a database that cannot be used, and not its password', async () => {
  const store = openPostgresStore('postgres://me:hunter2@127.0.0.1:1/none');
  const error = await store.journal.head().catch((thrown) => thrown);
  expect([error.code, JSON.stringify(error).includes('hunter2')]).toEqual(['unavailable', false]);
  await store.close();
});
