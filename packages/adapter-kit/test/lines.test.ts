import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { readLines } from '@confer/adapter-kit';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scratchFolder, zstdFrame } from '../../../test/scratch.js';

async function linesOf(path, options) {
  const lines = [];
  for await (const batch of readLines(path, options)) {
    for (const { bytes, ...line } of batch) lines.push({ ...line, text: bytes.toString() });
  }
  return lines;
}

// Some lines are longer than a chunk, so that they and their characters straddle chunk ends.
const line = fc
  .tuple(
    fc.string({ unit: fc.constantFrom(...'x{é😀\u2028\u2029\u0085'), minLength: 1 }),
    fc.constantFrom(1, 1, 1, 9000),
  )
  .map(([text, times]) => text.repeat(times));
const lines = fc.array(line, { minLength: 1, maxLength: 12 });
const options = { seed: 2026, numRuns: 40 };

test('splits at no other line separator, and each offset is a place to go on from', async () => {
  const path = join(scratchFolder(), 'log');
  const separator = fc.constantFrom('\n', '\r\n', '\n\n', '\r\n \t\r\n');
  const property = fc.asyncProperty(
    lines,
    separator,
    fc.constantFrom('', '\ufeff'),
    fc.nat(),
    async (texts, end, mark, pick) => {
      writeFileSync(path, mark + texts.map((text) => text + end).join(''));
      const all = await linesOf(path);
      expect(all.map(({ text }) => text.replace(/\r$/, ''))).toEqual(texts);
      const at = pick % all.length;
      expect(await linesOf(path, { from: all[at].offset })).toEqual(all.slice(at));
      expect(await linesOf(path, { from: all[at].end })).toEqual(all.slice(at + 1));
    },
  );
  await fc.assert(property, options);
});

test('records that end in a lone CR are lines too, wherever a chunk ends', async () => {
  const path = join(scratchFolder(), 'log');
  for (const length of [1, 65_525, 65_526, 65_527, 65_528, 200_000]) {
    const texts = [`{"a":"${'x'.repeat(length)}"}`, '{"b":\r1}', '{}'];
    writeFileSync(path, `${texts.join('\r')}\r`);
    expect(await linesOf(path)).toMatchObject(texts.map((text) => ({ text, state: 'whole' })));
  }
});

test('a file cut anywhere gives its whole lines, and marks the rest as unfinished', async () => {
  const path = join(scratchFolder(), 'log');
  const property = fc.asyncProperty(lines, fc.nat(), async (texts, cut) => {
    const whole = Buffer.from(texts.map((text) => `${text}\n`).join(''));
    const bytes = whole.subarray(0, cut % (whole.length + 1));
    writeFileSync(path, bytes);
    const finished = bytes.toString().split('\n').length - 1;
    const found = await linesOf(path);
    expect(found.filter(({ state }) => state === 'whole').map(({ text }) => text)).toEqual(texts.slice(0, finished));
    expect(found.slice(finished).map(({ state }) => state)).toEqual(
      bytes.length === 0 || bytes.at(-1) === 10 ? [] : ['unfinished'],
    );
  });
  await fc.assert(property, options);
});

test('an oversized line costs only itself', async () => {
  const path = join(scratchFolder(), 'log');
  const property = fc.asyncProperty(lines, fc.constantFrom(5, 2000, 70_000), async (texts, maxLineBytes) => {
    writeFileSync(path, texts.map((text) => `${text}\n`).join(''));
    const found = await linesOf(path, { maxLineBytes });
    const expected = texts.map((text) => (Buffer.byteLength(text) > maxLineBytes ? 'oversized' : text));
    expect(found.map(({ state, text }) => (state === 'whole' ? text : state))).toEqual(expected);
  });
  await fc.assert(property, options);
});

test.each([
  ['gzip', (text) => gzipSync(text)],
  ['zstd in several frames', (text) => Buffer.concat([zstdFrame(text.slice(0, 3)), zstdFrame(text.slice(3))])],
  ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
])('decodes %s', async (_, encode) => {
  const path = join(scratchFolder(), 'log');
  const texts = ['first', 'é😀'.repeat(30_000), 'last'];
  writeFileSync(path, encode(`${texts.join('\n')}\n`));
  expect((await linesOf(path)).map(({ text }) => text)).toEqual(texts);
});
