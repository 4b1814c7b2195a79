import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { jsonl } from '../../../test/scratch.js';
import { builtInAdapters } from '../../core/src/index.js';
import { idsOf, newWorld } from '../../core/test/world.js';

const TEN = Array.from({ length: 10 }, (_, at) => `turn ${at}`);
const firstLines = (bytes, count) => `${bytes.toString().split('\n').slice(0, count).join('\n')}\n`;
const lossNotices = ({ warnings }) => warnings.filter((warning) => warning.includes('have lost'));

const LOSSES = {
  'a newline': () => '\n',
  'NUL bytes': (old) => Buffer.alloc(old.length),
  'a title stub': () => jsonl([{ type: 'custom-title', customTitle: 'Stub' }]),
  'an older backup': (old) => firstLines(old, 2),
  'its first bytes': (old) => old.subarray(0, 700),
  'its last lines': (old) => old.toString().split('\n').slice(6).join('\n'),
  'the same with a hole': (old) => old.toString().replace(/^.*turn 4.*\n/m, ''),
};

describe.each(Object.entries(LOSSES))('a file that becomes %s', (_, lose) => {
  test('loses no message, before a sync, after one, and once it is gone', async () => {
    const { confer, conferHome, session, texts } = newWorld();
    const written = session('s').talk(...TEN);
    await confer.sync();
    writeFileSync(written.path, lose(readFileSync(written.path)));

    const early = await confer.readSession({ session: 's' });
    expect(early.messages.map(({ text }) => text)).toEqual(TEN);
    const outputs = [early, await confer.sync(), await confer.sync()];
    expect(outputs.flatMap(lossNotices)).toEqual([expect.stringContaining('session s')]);
    expect((await confer.searchSessions({ query: '"turn 4"' })).hits).toMatchObject([{ cwd: '/work/shop' }]);
    expect((await confer.storage()).projects).toMatchObject([{ messages: 10, onlyCopy: 1 }]);
    for (const options of [{ tools: true }, { mask: false }]) {
      expect((await confer.readSession({ session: 's', ...options })).messages.map(({ text }) => text)).toEqual(TEN);
    }

    rmSync(join(conferHome, 'cache'), { recursive: true });
    expect(lossNotices(await confer.sync())).toEqual([]);
    written.delete();
    expect(await texts('s')).toEqual(TEN);
  });

  test.each([
    ['keep', 'off'],
    ['exclude', '/work'],
  ])('keeps its copy when %s is then set to %s', async (key, value) => {
    const { confer, session, texts } = newWorld();
    const written = session('s').talk(...TEN);
    await confer.sync();
    writeFileSync(written.path, lose(readFileSync(written.path)));
    await confer.setSetting({ key, words: [value] });
    await confer.sync();
    expect(await texts('s')).toEqual(TEN);
  });
});

test('a session that goes on after a clean-up has both parts, under its first name', async () => {
  const { confer, session, texts } = newWorld();
  const written = session('s').talk(...TEN);
  await confer.sync();
  written.delete();
  await confer.sync();
  written.talk('turn 0', 'turn 1');
  await confer.sync();
  written.talk('last question', 'last answer');
  const all = [...TEN, 'turn 0', 'turn 1', 'last question', 'last answer'];
  expect(await texts('s')).toEqual(all);
  await confer.sync();
  written.delete();
  expect(await texts('turn 0')).toEqual(all);
});

test('a file that is whole again needs no copy, and can be rewound', async () => {
  const { confer, session, texts } = newWorld();
  const written = session('s').talk(...TEN);
  await confer.sync();
  const whole = readFileSync(written.path);
  writeFileSync(written.path, firstLines(whole, 2));
  await confer.sync();
  writeFileSync(written.path, whole);
  written.add('user', 'instead', { parentUuid: 's-1' });
  await confer.sync();
  expect((await confer.storage()).projects).toMatchObject([{ messages: 3, onlyCopy: 0 }]);
  expect(await texts('s')).toEqual(['turn 0', 'turn 1', 'instead']);
});

describe('a newer reader', () => {
  const [claude] = builtInAdapters;
  async function* withoutHooks(source, options) {
    for await (const event of claude.read.events(source, options)) if (event.text !== 'hook') yield event;
  }
  const newer = { adapters: [{ ...claude, read: { ...claude.read, version: 1000, events: withoutHooks } }] };

  test.each([[[]], [['later']]])('corrects the copy, with %j said since', async (since) => {
    const { confer, open, session, texts } = newWorld();
    const written = session('s').talk('hook').talk('question', 'answer', 'hook', 'more');
    await confer.sync();
    written.talk(...since);
    expect(lossNotices(await open(newer).sync())).toEqual([]);
    written.delete();
    expect(await texts('s')).toEqual(['question', 'answer\n\nmore', ...since]);
  });

  test('does not take a loss for a correction', async () => {
    const { confer, open, session, texts } = newWorld();
    const written = session('s').talk(...TEN);
    await confer.sync();
    writeFileSync(written.path, firstLines(readFileSync(written.path), 2));
    await open(newer).sync();
    written.delete();
    expect(await texts('s')).toEqual(TEN);
  });
});

test('through any series of changes, all that was kept stays, once and in order, unless it was rewound', async () => {
  const kinds = [
    'say',
    'say',
    'reply',
    'reply',
    'tool',
    'rewind',
    'cut',
    'hole',
    'zero',
    'delete',
    'back up',
    'restore',
  ];
  const step = fc.record({ kind: fc.constantFrom(...kinds), amount: fc.nat(400), rebuild: fc.boolean() });
  const property = fc.asyncProperty(fc.array(step, { minLength: 8, maxLength: 14 }), async (steps) => {
    const { confer, session, texts } = newWorld();
    const written = session('s').talk('w0x', 'w1x');
    let expected = ['w0x', 'w1x'];
    let backup = readFileSync(written.path, 'latin1');
    const change = (edit) => {
      if (existsSync(written.path)) writeFileSync(written.path, edit(readFileSync(written.path, 'latin1')), 'latin1');
    };
    await confer.sync();

    for (const [at, { kind, amount, rebuild }] of steps.entries()) {
      const word = `w${at + 2}x`;
      if (kind === 'say' || kind === 'reply') {
        written.raw('\n').add(kind === 'say' ? 'user' : 'assistant', word);
        expected = [...expected, word];
      }
      if (kind === 'rewind') {
        written.raw('\n').talk(`${word}a`, `${word}b`);
        const parentUuid = written.leaf;
        written.talk('abandoned', 'abandoned too');
        await confer.sync();
        written.add('user', word, { parentUuid });
        expected = [...expected, `${word}a`, `${word}b`, word];
      }
      if (kind === 'tool') written.raw('\n').tool('Read', { file_path: '/a.ts' }, 'output');
      if (kind === 'cut') change((text) => text.slice(0, -amount - 1));
      if (kind === 'hole') change((text) => text.replace(new RegExp(`^.*"w${amount % (at + 2)}x".*\n`, 'm'), ''));
      if (kind === 'zero') change((text) => '\0'.repeat(text.length));
      if (kind === 'delete') rmSync(written.path, { force: true });
      if (kind === 'back up' && existsSync(written.path)) backup = readFileSync(written.path, 'latin1');
      if (kind === 'restore') writeFileSync(written.path, backup, 'latin1');

      const unsynced = await texts('s');
      await confer.sync({ rebuild: rebuild && at % 4 === 0 });
      expect(await texts('s')).toEqual(unsynced);
      // A damaged file may no longer show that the abandoned turns were abandoned.
      const said = unsynced.flatMap((text) => text.split('\n\n')).filter((text) => text.startsWith('w'));
      expect(said).toEqual(expected);
      if (kind === 'rewind') expect(unsynced.slice(-3).join()).not.toContain('abandoned');
      expect(idsOf(await confer.searchSessions({ query: expected[amount % expected.length] }))).toEqual(['s']);
    }
  });
  await fc.assert(property, { seed: 2026, numRuns: 25, endOnFailure: true });
}, 180_000);
