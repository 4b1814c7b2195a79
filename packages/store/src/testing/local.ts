import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import type { IndexedMessage, Shelf, StoredMessage } from '../contract.js';
import type { JournalEntry } from '../journal.js';
import type { Store } from '../store.js';

const facts = { name: 'A "name" \0 with \ud83d oddities', isTitled: true };
const stateOf = (total: number, revision = 'r1') => ({ revision, total, characters: total });

function message(index: number, words: string, rest?: Partial<IndexedMessage>): IndexedMessage {
  const role = index % 2 === 0 ? 'user' : 'assistant';
  return { index, role, text: words, timestamp: null, tools: [], paths: [], words, tags: [], ...rest };
}

function conversation(key: string, ...texts: string[]) {
  return { key, messages: texts.map((words, index) => message(index, words)), state: stateOf(texts.length) };
}

async function textsOf(
  shelf: Pick<Shelf<{ total: number }, unknown>, 'states' | 'messages'>,
  key: string,
): Promise<string[]> {
  const total = (await shelf.states([key])).get(key)?.total ?? 0;
  const messages: StoredMessage[] = [];
  while (messages.length < total) messages.push(...(await shelf.messages(key, messages.length, total)));
  return messages.map(({ text }) => text);
}

async function found({ index }: Store, ...words: string[]): Promise<string[]> {
  return [...(await index.postings(words, []))]
    .flatMap(([key, postings]) => postings.map((posting) => `${key}${posting.index}`))
    .sort();
}

/** Each test gets two stores on the same storage, as two processes would have. */
export const TESTS: Record<string, (store: Store, other: Store) => Promise<void>> = {
  async 'starts empty'({ catalog, index, kept, marks }) {
    const maps = [
      catalog.entries(),
      index.states(),
      index.postings(['a'], []),
      index.tagged('a'),
      kept.states(),
      marks.all(),
    ];
    assert.deepEqual(
      (await Promise.all(maps)).map(({ size }) => size),
      [0, 0, 0, 0, 0, 0],
    );
    assert.deepEqual(await index.wordsContaining('a', 10), []);
  },

  async 'replaces and removes catalog entries'({ catalog }, other) {
    await catalog.put([
      { key: 'a', revision: '1', facts: null },
      { key: 'b', revision: '1', facts, checkpoint: 1 },
    ]);
    await catalog.put([{ key: 'a', revision: '2', facts, checkpoint: { offset: 5 } }]);
    await catalog.remove(['b', 'unknown']);
    assert.deepEqual([...(await other.catalog.entries())], [['a', { key: 'a', revision: '2', facts }]]);
    assert.deepEqual([...(await other.catalog.checkpoints(['a', 'b']))], [['a', { offset: 5 }]]);
  },

  async 'gives back every field and character of a message'({ index, kept }) {
    const rest = {
      text: 'a\0b\n\u2028😀 \' " \\',
      timestamp: '2026-03-01T10:00:00.000Z',
      tools: ['Read'],
      paths: ['/a'],
      offset: 2 ** 40,
      flagged: true,
    };
    const { words, tags, ...stored } = message(0, 'word', rest);
    await index.write([
      {
        key: 'a',
        messages: [{ ...stored, words, tags }],
        state: stateOf(1),
        note: { revision: 'r1', checkpoint: [1] },
      },
    ]);
    await kept.write([{ key: 'a', messages: [stored], state: stateOf(1), note: facts }]);
    assert.deepEqual(
      [await index.messages('a', 0, 1), await index.messagesAt('a', [0]), await kept.messages('a', 0, 1)],
      [[stored], [stored], [stored]],
    );
    assert.deepEqual(
      [(await index.notes(['a'])).get('a'), (await kept.notes(['a'])).get('a')],
      [{ revision: 'r1', checkpoint: [1] }, facts],
    );
  },

  async 'appends, replaces, truncates and removes'(store) {
    for (const shelf of [store.index, store.kept]) {
      await shelf.write([conversation('a', 'one', 'two', 'three'), conversation('b', 'one')]);
      await shelf.write([{ key: 'a', messages: [message(2, 'drei'), message(3, 'four')], state: stateOf(4) }]);
      assert.deepEqual(await textsOf(shelf, 'a'), ['one', 'two', 'drei', 'four']);
      await shelf.write([{ key: 'a', messages: [message(1, 'zwei')], state: stateOf(2) }]);
      await shelf.remove(['b']);
      assert.deepEqual([await textsOf(shelf, 'a'), [...(await shelf.states()).keys()]], [['one', 'zwei'], ['a']]);
    }
    assert.deepEqual(await found(store, 'one', 'two', 'zwei', 'three', 'drei', 'four'), ['a0', 'a1']);
    assert.deepEqual(await found(store, 'two'), []);
  },

  async 'hides an indexed conversation between its changes, and keeps a kept one'({ index, kept }) {
    for (const shelf of [index, kept]) {
      await shelf.write([conversation('a', 'one', 'two')]);
      await shelf.write([{ key: 'a', messages: [message(0, 'eins')] }]);
    }
    assert.deepEqual([(await index.states()).size, await textsOf(kept, 'a')], [0, ['eins', 'two']]);
  },

  async 'pages through a long conversation'({ kept }) {
    const texts = Array.from({ length: 2500 }, (_, at) => (at % 500 === 0 ? 'x'.repeat(3_000_000) : `m${at}`));
    await kept.write([conversation('a', ...texts)]);
    assert.deepEqual(await textsOf(kept, 'a'), texts);
  },

  async 'finds messages by word and by tag, once each and in order'({ index }) {
    const messages = [
      message(0, 'spawned and not'),
      message(1, 'vspawn spawned', { flagged: true }),
      message(2, 'vspawn 購物', { tags: ['t1'] }),
    ];
    await index.write([{ key: 'a', messages, state: stateOf(3) }]);
    assert.deepEqual((await index.postings(['spawned', 'not'], ['vspawn'])).get('a'), [
      { index: 0, role: 'user', flagged: false, whole: true },
      { index: 1, role: 'assistant', flagged: true, whole: true },
      { index: 2, role: 'user', flagged: false, whole: false },
    ]);
    if (index.postingsIn) {
      const all = await index.postings(['spawned', 'not'], ['vspawn']);
      const some = await index.postingsIn(['a', 'absent'], ['spawned', 'not'], ['vspawn']);
      assert.deepEqual([...some], [['a', all.get('a')]]);
    }
    assert.deepEqual([(await index.tagged('t1')).get('a')?.length, (await index.postings(['t1'], [])).size], [1, 0]);
  },

  async 'knows the words that contain a fragment, settled or not'({ index }, other) {
    const words = async (fragment: string, limit = 999) => (await other.index.wordsContaining(fragment, limit)).sort();
    await index.write([
      { key: 'a', messages: [message(0, 'worktree tree 購物', { tags: ['tree2'] })], state: stateOf(1) },
    ]);
    assert.deepEqual([await words('tre'), await words('物')], [['tree', 'worktree'], ['購物']]);
    await index.settle();
    assert(await index.isSettled());
    for (let at = 0; at < 70; at++) await index.write([conversation(`k${at}`, `tree street${at}`)]);
    assert.deepEqual([(await words('tre')).length, (await words('tre', 5)).length], [72, 5]);
  },

  async 'changes generation when messages are taken away, and not for an append'({ index }, other) {
    await index.write([conversation('a', 'one', 'two')]);
    const first = await other.index.generation();
    await index.write([{ key: 'a', messages: [message(1, 'two more'), message(2, 'three')], state: stateOf(3) }]);
    assert.equal(await other.index.generation(), first);
    await index.write([conversation('a', 'one')]);
    assert.notEqual(await other.index.generation(), first);
  },

  async 'merges marks field by field'({ marks }, other) {
    await marks.update(
      new Map([
        ['a', { name: 'First' }],
        ['b', { name: 'Second' }],
      ]),
    );
    await other.marks.update(
      new Map([
        ['a', { archived: false }],
        ['b', { name: undefined }],
      ]),
    );
    assert.deepEqual([...(await marks.all())], [['a', { name: 'First', archived: false }]]);
  },

  async 'discards what is derived and nothing else'(store, other) {
    await store.catalog.put([{ key: 'a', revision: '1', facts }]);
    for (const shelf of [store.index, store.kept]) await shelf.write([conversation('a', 'one')]);
    await store.marks.update(new Map([['a', { name: 'First' }]]));
    await other.discardDerived();
    const maps = [store.catalog.entries(), store.index.states(), store.kept.states(), store.marks.all()];
    assert.deepEqual(
      (await Promise.all(maps)).map(({ size }) => size),
      [0, 0, 1, 1],
    );
  },

  async 'scrubs removed words'(store) {
    await store.index.write([conversation('a', 'private shared'), conversation('b', 'shared')]);
    await store.index.settle();
    await store.index.remove(['a']);
    await store.scrub();
    assert.deepEqual([await store.index.wordsContaining('r', 9), await found(store, 'shared')], [['shared'], ['b0']]);
  },

  async 'appends to the journal all or nothing, without gaps or repeated keys'({ journal }, other) {
    const entry = (key: string, type = 'note') => ({ type, key, data: { key } });
    const append = (stream: string, seq: number, ...entries: JournalEntry[]) =>
      journal.append(stream, seq, entries, new Date(0));
    assert.equal(await append('s', 0, entry('a'), entry('b', 'mark')), 'appended');
    assert.deepEqual(
      [await append('s', 1, entry('c')), await append('t', 0, entry('c'), entry('a'))],
      ['conflict', 'duplicate'],
    );
    assert.equal(await append('t', 0, entry('c', 'mark')), 'appended');
    assert.deepEqual(await other.journal.read('s', 1), [
      { stream: 's', seq: 2, at: '1970-01-01T00:00:00.000Z', ...entry('b', 'mark') },
    ]);
    assert.deepEqual(
      (await other.journal.ofType(['mark'])).map(({ key }) => key),
      ['b', 'c'],
    );
    assert.deepEqual([(await other.journal.withKey('c'))?.stream, await other.journal.head('s')], ['t', 2]);
    const [first] = await journal.since(0, 1);
    assert.deepEqual(
      (await other.journal.since(first?.head ?? 0, 9)).map(({ stream }) => stream),
      ['s', 't'],
    );
  },

  async 'wakes a waiter on a write through another store'({ journal }, other) {
    assert.equal(await journal.wait('s', 0, 30), false);
    const waiting = journal.wait('s', 0, 30_000);
    await other.journal.append(
      's',
      0,
      ['a', 'b', 'c'].map((key) => ({ type: 'note', key, data: null })),
      new Date(),
    );
    assert(await waiting);
  },

  async 'lets one holder in at a time, also after a failure'(store, other) {
    const steps: string[] = [];
    const hold = (holder: Store) =>
      holder.exclusively(async (waited) => {
        steps.push(`in ${waited}`);
        await setTimeout(300);
        steps.push('out');
      });
    await assert.rejects(
      store.exclusively(() => Promise.reject(new Error('failed'))),
      /failed/,
    );
    await Promise.all([hold(store), hold(other)]);
    assert.deepEqual(steps, ['in false', 'out', 'in true', 'out']);
  },
};
