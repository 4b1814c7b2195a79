import assert from 'node:assert/strict';
import { NAME_KEY, type PushedChange, type PushedFilter, type PushedSession } from '../pushed.js';
import type { Store } from '../store.js';

function change(id: string, texts: string[], rest: Partial<PushedSession> = {}, base?: string | null): PushedChange {
  const identity = { key: id, id, owner: 'ann', origin: 'o1', machine: 'desk', kind: 'claude' };
  const named = { name: `\0\ud800 ${id}`, foldedName: `name ${id}`, isTitled: true, archived: false };
  const session = {
    ...identity,
    ...named,
    total: texts.length,
    revision: '',
    digest: texts.join(),
    priorDigest: '',
    ...rest,
  };
  const messages = texts.map((text, index) => ({
    index,
    role: 'user' as const,
    text,
    timestamp: null,
    tools: [],
    paths: [],
    words: text,
    tags: [],
  }));
  return { session, base, messages, nameWords: `title${id}` };
}

/** The parts of the contract that a server uses. */
export const SHARING_TESTS: Record<string, (store: Store, other: Store) => Promise<void>> = {
  async 'takes a push only on top of what its sender expects, once among rivals'({ pushed }, other) {
    const first = change('a', ['one'], {}, null);
    const rivals = await Promise.all([pushed.write([first]), other.pushed.write([first])]);
    assert.deepEqual(rivals.flat().sort(), [false, true]);
    assert.deepEqual(await pushed.write([change('a', ['one', 'two'], {}, 'one'), change('b', ['x'], {}, 'stale')]), [
      true,
      false,
    ]);
    assert.deepEqual(
      (await other.pushed.messages('a', 0, 2)).map(({ text }) => text),
      ['one', 'two'],
    );
    assert.deepEqual([...(await other.pushed.postings(['two', 'x', 'titlea'], [])).keys()].sort(), [
      'a',
      `${NAME_KEY}a`,
    ]);
    assert.deepEqual(await pushed.find({ afterVersion: 1 }), [{ ...change('a', ['one', 'two']).session, version: 2 }]);
    assert.equal(await other.pushed.version(), 2);
  },

  async 'finds and counts pushed sessions by each condition'({ pushed }) {
    await pushed.write([
      change('a1', [], { updatedAt: '2026-01', cwd: '/work/shop/api', nativeId: 'n1' }),
      change('a2', [], { updatedAt: '2026-03', cwd: '/work/shop2', repository: 'host/shop', archived: true }),
      change('b', [], { owner: 'bo', origin: 'o2', kind: 'pi', parent: { id: 'a1', relation: 'subagent' } }),
    ]);
    await pushed.write([change('c', [], { removed: 'withdrawn' })]);
    const cases: [PushedFilter, string][] = [
      [{}, 'a2 a1 b'],
      [{ withRemoved: true }, 'a2 a1 b c'],
      [{ keys: ['b', 'c'] }, 'b'],
      [{ owner: 'bo', origin: 'o2', kinds: ['pi'], subagent: true, parentIds: ['a1'] }, 'b'],
      [{ archived: false, subagent: false }, 'a1'],
      [{ places: [{ folders: ['/work/shop'], repositories: [] }] }, 'a1'],
      [{ places: [{ folders: ['/work/shop/'], repositories: ['host/shop'] }] }, 'a2 a1'],
      [{ places: [{ folders: [], repositories: [] }] }, ''],
      [{ since: '2026-02' }, 'a2'],
      [{ until: '2026-02' }, 'a1'],
      [{ ids: ['n1'] }, 'a1'],
      [{ idPrefix: 'a' }, 'a2 a1'],
      [{ foldedName: 'name b' }, 'b'],
      [{ namePart: 'e a' }, 'a2 a1'],
      [{ namePart: '%' }, ''],
      [{ except: { origin: 'o1', ids: ['a1', 'b'] } }, 'a2 b'],
    ];
    for (const [filter, expected] of cases) {
      const ids = (await pushed.find(filter)).map(({ id }) => id);
      assert.deepEqual([ids.join(' '), await pushed.count(filter)], [expected, ids.length], JSON.stringify(filter));
    }
    assert.deepEqual(
      (await pushed.find({}, { offset: 1, limit: 1 })).map(({ id }) => id),
      ['a1'],
    );
    assert.deepEqual([...new Set(await pushed.neighbours(['a2']))].sort(), ['a1', 'b']);
  },

  async 'keeps no word of a removed session, and takes no more of a deleted one'({ pushed }) {
    await pushed.write([change('a', ['private shared']), change('b', ['shared'])]);
    await pushed.write([{ ...change('a', [], { name: '', removed: 'deleted' }), nameWords: '' }]);
    assert.deepEqual(
      [await pushed.wordsContaining('r', 9), await pushed.wordsContaining('title', 9)],
      [['shared'], ['titleb']],
    );
    assert.deepEqual([await pushed.count({}), await pushed.write([change('a', ['again'], {}, null)])], [1, [false]]);
  },

  async 'tells common words, and finds them in some sessions alone'({ pushed }) {
    await pushed.write([change('a', ['the', 'the end']), change('b', ['the'])]);
    assert.deepEqual([await pushed.areCommon(['the'], 2), await pushed.areCommon(['the'], 3)], [true, false]);
    assert.deepEqual(
      [...(await pushed.postingsIn(['b'], ['end'], ['the']))],
      [['b', [{ index: 0, role: 'user', flagged: false, whole: false }]]],
    );
  },

  async 'replaces a token by its hash'({ tokens }, other) {
    const token = { id: 't', hash: 'h', user: 'ann', access: 'read' as const, createdAt: '' };
    await tokens.put(token);
    await tokens.put({ ...token, revokedAt: 'now' });
    assert.deepEqual(
      [await other.tokens.all(), await other.tokens.withHash('x')],
      [[{ ...token, revokedAt: 'now' }], undefined],
    );
  },
};
