import { openSqliteStore } from '@confer/store';
import { expect, test } from 'vitest';
import { SECRET } from '../../../test/claude-history.js';
import { newWorld } from '../../core/test/world.js';

const message = { index: 0, role: 'user', text: `use ${SECRET} here`, timestamp: null, tools: [], paths: [] };
const words = `use ${SECRET.toLowerCase().replaceAll('-', ' ')} here`;
const indexed = { ...message, words, tags: [] };
const facts = { name: `About ${SECRET}`, isTitled: true, cwd: '/work/shop' };
const TELLTALE = SECRET.slice(-20);

/** A home as it is left by masking rules that missed the secret. */
async function worldWith(write) {
  const world = newWorld();
  const store = openSqliteStore(world.conferHome);
  await write(store);
  await store.close();
  expect(world.stores(TELLTALE)).toBe(true);
  return world;
}

test.each([['is gone'], ['still exists']])('a kept copy whose original %s is masked again', async (original) => {
  const key = 'local:claude:s';
  const state = { revision: '1.1/old', total: 1, characters: message.text.length };
  const { confer, session, stores, texts } = await worldWith(async (store) => {
    await store.catalog.put([{ key, revision: state.revision, facts }]);
    await store.index.write([{ key, messages: [indexed], state }]);
    await store.kept.write([{ key, messages: [message], state, note: facts }]);
  });
  if (original === 'still exists') session('s').talk(message.text).named(facts.name);

  expect(await texts('s')).toEqual(['use [redacted] here']);
  expect((await confer.listSessions()).sessions).toMatchObject([{ name: 'About [redacted]' }]);
  expect((await confer.searchSessions({ query: TELLTALE })).hits).toEqual([]);
  expect(stores(TELLTALE)).toBe(false);
  expect((await confer.searchSessions({ query: 'here' })).hits).toHaveLength(1);
  expect(await confer.sync()).toMatchObject({ updated: 0, warnings: [] });
});

test('pushed sessions are masked again, and their senders can still append', async () => {
  const origin = '0123456789abcdef';
  const marks = { total: 1, revision: 'r', digest: 'd', priorDigest: '' };
  const sessions = Array.from({ length: 60 }, (_, at) => ({
    ...{ key: `ann/${origin}:claude:s${at}`, owner: 'ann', origin, machine: 'desk', kind: 'claude', id: `s${at}` },
    ...{ ...facts, foldedName: facts.name.toLowerCase(), archived: false, ...marks },
  }));
  const { confer, stores } = await worldWith((store) =>
    store.pushed.write(sessions.map((session) => ({ session, messages: [indexed], nameWords: words }))),
  );
  const asAnn = { caller: { user: 'ann', access: 'write' } };
  expect(await confer.readSession({ session: 's59' }, asAnn)).toMatchObject({
    name: 'About [redacted]',
    messages: [{ text: 'use [redacted] here' }],
  });
  expect(stores(TELLTALE)).toBe(false);
  expect((await confer.searchSessions({ query: 'here' }, asAnn)).totalSessions).toBe(60);
  expect((await confer.pushManifest({ origin }, asAnn)).sessions[0]).toMatchObject(marks);
});
