import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { SECRET } from '../../../test/claude-history.js';
import { builtInAdapters } from '../../core/src/index.js';
import { idsOf, newWorld } from '../../core/test/world.js';
import { openDatabase } from '../../sqlite/src/index.js';

const rewrite = (path, change) => writeFileSync(path, change(readFileSync(path, 'latin1')), 'latin1');

/** The claude adapter, with its reads on record. */
function watchedClaude(version = 1) {
  const [claude] = builtInAdapters;
  const reads = [];
  const events = (source, options) => {
    reads.push(`${source.id} ${options.checkpoint ? 'resumed' : 'whole'}`);
    return claude.read.events(source, options);
  };
  return { reads, adapters: [{ ...claude, read: { ...claude.read, version, events } }] };
}

test('after any series of changes that lose nothing, results equal those of a fresh index', async () => {
  const word = fc.constantFrom('apple', 'berry', 'cherry');
  const step = fc.record({
    kind: fc.constantFrom('say', 'say', 'reply', 'tool', 'rewrite', 'move', 'rewind', 'corrupt'),
    word,
    which: fc.nat(1),
    amount: fc.nat(50),
  });
  const property = fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 12 }), async (steps) => {
    const { home, confer, open, session } = newWorld();
    const sessions = ['a', 'b'].map((id) => session(id).talk('apple pie', 'berry jam'));
    for (const [at, { kind, word: said, which, amount }] of steps.entries()) {
      const target = sessions[which];
      if (kind === 'say' || kind === 'reply') target.add(kind === 'say' ? 'user' : 'assistant', `${said} ${at}`);
      if (kind === 'tool') target.tool('Read', { file_path: `/${said}` }, said);
      // Beside a corrupt line, an edit cannot be told from a loss.
      if (kind === 'rewrite')
        rewrite(target.path, (text) => (text.includes('torn') ? text : text.replace(/apple|berry/, said)));
      if (kind === 'rewind') target.add('user', said, { parentUuid: `${target.id}-${amount % 3}` });
      if (kind === 'corrupt') target.raw('{"torn\n');
      if (kind === 'move') {
        const moved = join(home, `.claude/projects/moved-${at}/${target.id}.jsonl`);
        mkdirSync(dirname(moved));
        renameSync(target.path, moved);
        target.path = moved;
      }
      const fresh = open({ env: { CONFER_HOME: join(home, `fresh-${at}`) }, config: { keep: false } });
      // Reading comes first, while the index is still behind.
      expect(await confer.readSession({ session: target.id })).toEqual(await fresh.readSession({ session: target.id }));
      for (const input of [{ query: said }, { file: said }])
        expect((await confer.searchSessions(input)).hits).toEqual((await fresh.searchSessions(input)).hits);
      await fresh.close();
    }
  });
  await fc.assert(property, { seed: 2026, numRuns: 15 });
});

test('reads only what changed, and everything again for a newer reader', async () => {
  const { open, session } = newWorld();
  const [first] = ['a', 'b'].map((id) => session(id).talk('one'));
  const [current, newer] = [watchedClaude(), watchedClaude(2)];
  await open(current).sync();
  first.add('assistant', 'two');
  expect(idsOf(await open(current).searchSessions({ query: 'two' }))).toEqual(['a']);
  await open(current).searchSessions({ query: 'one' });
  await open(newer).sync();
  expect([current.reads.sort(), newer.reads.sort()]).toEqual([
    ['a resumed', 'a whole', 'b whole'],
    ['a whole', 'b whole'],
  ]);
});

test('says what it keeps on the first sync only, and stores no secret', async () => {
  const { confer, conferHome, session, stores } = newWorld();
  session('s')
    .talk(`${SECRET} opens it`)
    .tool('Read', { file_path: `/${SECRET}` }, SECRET)
    .named(`About ${SECRET}`);
  expect((await confer.searchSessions({ query: 'opens' })).warnings).toEqual([expect.stringContaining(conferHome)]);
  session('t').talk('more');
  expect((await confer.sync()).warnings).toEqual([]);
  expect([stores('opens it'), stores(SECRET.slice(-12))]).toEqual([true, false]);
});

describe('a kept conversation', () => {
  test('outlives its file and an index rebuild', async () => {
    const { confer, conferHome, session, texts } = newWorld();
    const written = session('s').talk('question').tool('Read', { file_path: '/a.ts' }, 'output').named('Old');
    await confer.sync();
    written.add('assistant', 'answer');
    await confer.sync();
    written.delete();
    for (const rebuild of [false, true]) {
      if (rebuild) rmSync(join(conferHome, 'cache'), { recursive: true });
      expect((await confer.listSessions()).sessions).toMatchObject([{ name: 'Old', kept: true }]);
      expect(await texts('Old')).toEqual(['question', 'answer']);
      for (const input of [{ query: 'answer' }, { file: 'a.ts' }])
        expect((await confer.searchSessions(input)).hits).toMatchObject([{ kept: true }]);
    }
    expect((await confer.readSession({ session: 's', tools: true })).warnings).toEqual([
      expect.stringContaining('unavailable'),
    ]);
    await expect(confer.resumeCommand({ session: 's' })).rejects.toMatchObject({ code: 'unreadable' });
    expect((await confer.storage()).projects).toEqual([
      { cwd: '/work/shop', sessions: 1, messages: 2, characters: 14, kept: 1, onlyCopy: 1 },
    ]);
  });

  test('follows a rewind, but never shrinks for a read that skipped records', async () => {
    const { confer, session, texts } = newWorld();
    const [rewound, damaged] = ['rewound', 'damaged'].map((id) => session(id).talk('one', 'two', 'three', 'four'));
    await confer.sync();
    rewound.add('user', 'instead', { parentUuid: 'rewound-1' });
    rewrite(damaged.path, (text) => text.replace('"two"', '"tw'));
    damaged.add('user', 'five');
    await confer.sync();
    for (const written of [rewound, damaged]) written.delete();
    expect([await texts('rewound'), await texts('damaged')]).toEqual([
      ['one', 'two', 'instead'],
      ['one', 'two', 'three', 'four', 'five'],
    ]);
    expect(idsOf(await confer.searchSessions({ query: 'two' })).sort()).toEqual(['damaged', 'rewound']);
  });

  test('is not made with keeping off, and copies made before go unless they are the last', async () => {
    const { confer, session, stores } = newWorld();
    const [early, late] = [session('early').talk('walnut'), session('late').talk('hazelnut')];
    await confer.sync();
    early.delete();
    await confer.setSetting({ key: 'keep', words: ['off'] });
    await confer.sync();
    late.delete();
    expect(idsOf(await confer.searchSessions({ query: 'nut' }))).toEqual(['early']);
    expect(stores('hazelnut')).toBe(false);
  });
});

test('an excluded directory is read and searched, and never stored', async () => {
  const { confer, session, stores } = newWorld();
  session('before', { cwd: '/private/a' }).talk('walnut');
  session('public').talk('peanut');
  await confer.sync();
  await confer.setSetting({ key: 'exclude', words: ['/private'] });
  session('after', { cwd: '/private' }).talk('hazelnut');
  expect((await confer.searchSessions({ query: 'nut' })).totalSessions).toBe(3);
  expect(['walnut', 'hazelnut', '/private/', 'peanut'].map(stores)).toEqual([false, false, false, true]);
});

test('forgetting removes the text for good, with sub-agents, and names the forks', async () => {
  const { confer, session, stores, texts } = newWorld();
  const main = session('main-session').talk('walnut', 'reply');
  session('helper', { parent: 'main-session' }).talk('hazelnut');
  session('fork', { time: '2026-03-02T10:00:00Z' }).add('user', 'peanut', {
    forkedFrom: { sessionId: 'main-session' },
  });
  session('other', { time: '2026-03-03T10:00:00Z' }).talk('coconut');
  await confer.renameSession({ session: 'main-session', name: 'Chestnut' });
  await confer.sync();
  const original = readFileSync(main.path);

  await confer.forgetSessions({ session: 'Chestnut', dryRun: true });
  expect(stores('walnut')).toBe(true);
  const { forgotten, forks } = await confer.forgetSessions({ session: 'Chestnut' });
  expect([idsOf({ sessions: forgotten }), idsOf({ sessions: forks })]).toEqual([['main-session', 'helper'], ['fork']]);
  expect(readFileSync(main.path)).toEqual(original);

  session('later-helper', { parent: 'main-session' }).talk('pinenut');
  for (const rebuild of [false, true]) {
    expect(['walnut', 'hazelnut', 'chestnut', 'pinenut', 'coconut'].map(stores)).toEqual([
      false,
      false,
      false,
      false,
      true,
    ]);
    await confer.sync({ rebuild });
    expect(idsOf(await confer.searchSessions({ query: 'nut' })).sort()).toEqual(['fork', 'other']);
  }
  await expect(texts('main-session')).rejects.toThrow(/was forgotten/);
  expect((await confer.restoreSession({ session: 'main-ses' })).restored).toHaveLength(2);
  expect(await texts('main-session')).toEqual(['walnut', 'reply']);
});

test('forgetting a project takes its kept sessions, and finds a fork that has no link', async () => {
  const { confer, session, stores } = newWorld();
  const gone = session('gone', { cwd: '/client/app' }).talk('walnut');
  for (const id of ['first', 'copy']) session(id).talk('same opening');
  await confer.sync();
  gone.delete();
  expect((await confer.forgetSessions({ project: '/client' })).forgotten).toMatchObject([{ sessionId: 'gone' }]);
  expect(stores('walnut')).toBe(false);
  expect((await confer.forgetSessions({ session: 'first' })).forks).toMatchObject([{ sessionId: 'copy' }]);
});

test.each([
  ['overwritten', (path) => writeFileSync(path, 'junk'.repeat(5000))],
  ['cut short', (path) => rewrite(path, (text) => text.slice(0, text.length >> 1))],
  [
    'zeroed in the middle',
    (path) => rewrite(path, (text) => text.slice(0, 40_000) + '\0'.repeat(text.length - 60_000) + text.slice(-20_000)),
  ],
  ['changed inside its text', (path) => rewrite(path, (text) => text.replaceAll('walnut cake', 'walnut \xffake'))],
  ['of another version', (path) => openDatabase(path).exec('PRAGMA user_version = 77')],
  ['missing a table', (path) => openDatabase(path).exec('DROP TABLE postings')],
])('an index that is %s is rebuilt unasked', async (_, damage) => {
  const { confer, conferHome, session, texts } = newWorld();
  const gone = session('gone').talk('walnut cake');
  session('live').talk('walnut cake');
  await confer.sync();
  gone.delete();
  const before = await confer.searchSessions({ query: 'walnut' });
  await confer.close();
  damage(join(conferHome, 'cache/index.db'));
  expect(await confer.searchSessions({ query: 'walnut' })).toEqual(before);
  expect([await texts('gone'), (await confer.sync()).updated]).toEqual([['walnut cake'], 0]);
});
