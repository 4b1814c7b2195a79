import { appendFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { findLatest } from '@confer/adapter-kit';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { jsonl, scratchFolder } from '../../../test/scratch.js';

const wanted = {
  title: { marker: 'Title"', schema: z.object({ customTitle: z.string() }) },
  fork: { marker: 'SessionId"', schema: z.object({ requestSessionId: z.string() }) },
};

const filler = (length, count = 1) => Array.from({ length: count }, () => ({ text: 'x'.repeat(length) }));

function latestAmong(records) {
  return {
    title: records.findLast((record) => typeof record.customTitle === 'string'),
    fork: records.findLast((record) => record.requestSessionId),
  };
}

const stretch = fc.oneof(
  fc.tuple(fc.constantFrom(10, 900, 70_000), fc.constantFrom(1, 4, 9)).map(([length, count]) => filler(length, count)),
  fc.string().map((name) => [{ customTitle: name }]),
  fc.uuid().map((id) => [{ requestSessionId: id }]),
  // These hold a marker, or the start of one, and are no wanted record.
  fc.constantFrom([{ customTitle: 1 }], [{ text: 'A Session' }]),
);

test('the latest records are found among any others, however the file is saved', async () => {
  const path = join(scratchFolder(), 'log');
  const saving = fc.constantFrom(
    (text) => text,
    (text) => text.trimEnd(),
    (text) => text.replaceAll('\n', '\r\n'),
    (text) => text.replaceAll('\n', '\r'),
    (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
    (text) => gzipSync(text),
  );
  const property = fc.asyncProperty(fc.array(stretch, { maxLength: 12 }), saving, async (stretches, save) => {
    const records = stretches.flat();
    writeFileSync(path, save(jsonl(records)));
    expect((await findLatest(path, wanted)).latest).toEqual(latestAmong(records));
  });
  await fc.assert(property, { seed: 2026, numRuns: 80 });
});

test('a record is found wherever the end of a chunk cuts it', async () => {
  const path = join(scratchFolder(), 'log');
  const fork = { requestSessionId: 'parent' };
  for (const chunkEnd of [64 * 1024, 320 * 1024]) {
    for (let before = 0; before < 34; before++) {
      const head = `{}\n{}\n${' '.repeat(chunkEnd - before - 7)}\n`;
      writeFileSync(path, head + jsonl([fork, ...filler(10, 3)]));
      expect((await findLatest(path, wanted)).latest).toEqual({ fork });
    }
  }
});

test('a large file is followed from its checkpoint while it grows, and scanned again once it is rewritten', async () => {
  const path = join(scratchFolder(), 'log');
  const records = [...filler(1000, 2500), { customTitle: 'first' }, ...filler(1000, 2500)];
  writeFileSync(path, jsonl(records));
  let found = await findLatest(path, wanted);

  for (const added of [[], filler(1000, 400), [{ requestSessionId: 'parent' }], [{ customTitle: 'second' }], [{}]]) {
    expect(found.checkpoint.position.offset).toBeGreaterThan(statSync(path).size - 512 * 1024);
    records.push(...added);
    appendFileSync(path, jsonl(added));
    found = await findLatest(path, wanted, found.checkpoint);
    expect(found.latest).toEqual(latestAmong(records));
  }

  writeFileSync(path, jsonl([{ customTitle: 'other' }, ...filler(999, 6000)]));
  expect((await findLatest(path, wanted, found.checkpoint)).latest).toEqual({ title: { customTitle: 'other' } });
});
