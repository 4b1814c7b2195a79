import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { foldMessages, newReport, plainText, readLog } from '@confer/adapter-kit';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { jsonl, scratchFolder } from '../../../test/scratch.js';

const format = {
  record: z.object({ id: z.string(), parent: z.string().nullable(), text: z.string() }),
  timestamp: () => undefined,
  initialState: () => null,
  link: ({ id, parent }) => ({ type: 'entry', id, parent }),
  decode: ({ text }) => [{ type: 'text', role: 'user', text }],
};

async function read(path, earlier) {
  const result = { texts: earlier?.checkpoint ? [...earlier.texts] : [], others: [], fresh: 0 };
  for await (const event of readLog(path, format, earlier?.checkpoint)) {
    if (event.type === 'text') result.fresh = result.texts.push(event.text) && result.fresh + 1;
    else if (event.type === 'restart') result.texts = [];
    else if (event.type === 'checkpoint') result.checkpoint = event.value;
    else result.others.push(event);
  }
  return result;
}

const chain = (length, text = (at) => `t${at}`) =>
  Array.from({ length }, (_, at) => ({ id: `n${at}`, parent: at === 0 ? null : `n${at - 1}`, text: text(at) }));

test('follows the active branch of any tree, from the top and from any checkpoint', async () => {
  const path = join(scratchFolder(), 'log');
  const steps = fc.array(fc.record({ back: fc.constantFrom(1, 1, 1, 2, 5), readNow: fc.boolean() }), { maxLength: 30 });
  const property = fc.asyncProperty(steps, async (plan) => {
    writeFileSync(path, '');
    const pathTo = [];
    let earlier = await read(path);
    for (const [at, { back, readNow }] of plan.entries()) {
      pathTo[at] = [...(pathTo[at - back] ?? []), `t${at}`];
      appendFileSync(path, jsonl([{ id: `n${at}`, parent: at >= back ? `n${at - back}` : null, text: `t${at}` }]));
      if (!readNow) continue;
      earlier = await read(path, earlier);
      expect(earlier.texts).toEqual(pathTo[at]);
    }
  });
  await fc.assert(property, { seed: 2026, numRuns: 100 });
});

test('an append costs only its own records, and a rewrite of the same length starts over', async () => {
  const path = join(scratchFolder(), 'log');
  const records = chain(5);
  writeFileSync(path, jsonl(records.slice(0, 3)));
  const first = await read(path);
  appendFileSync(path, jsonl(records.slice(3, 4)));
  const second = await read(path, first);
  expect(second).toMatchObject({ texts: ['t0', 't1', 't2', 't3'], fresh: 1 });
  writeFileSync(path, jsonl(records).replace('t1', 'XX'));
  expect((await read(path, second)).texts).toEqual(['t0', 'XX', 't2', 't3', 't4']);
});

test('a log too long to hold is read twice, with the same result', async () => {
  const path = join(scratchFolder(), 'log');
  const records = chain(100, (at) => `${at} ${'x'.repeat(100_000)}`);
  writeFileSync(path, `${jsonl(records)}oops\n${jsonl([{ id: 'rewound', parent: 'n89', text: 'last' }])}{"id":"half`);
  const { texts, others } = await read(path);
  expect(texts.map((text) => text.split(' ')[0])).toEqual([...Array.from({ length: 90 }, (_, at) => `${at}`), 'last']);
  expect(others).toEqual([{ type: 'skipped', reason: 'corrupt' }]);
});

test('a last record with no newline counts, and a child written before its parent loses neither', async () => {
  const path = join(scratchFolder(), 'log');
  const [a, b, c, d] = chain(4);
  writeFileSync(path, jsonl([a, c, b, d]).trimEnd());
  expect((await read(path)).texts).toEqual(['t0', 't2', 't1', 't3']);
});

test('an archive that is cut short gives what it has, and says so', async () => {
  const path = join(scratchFolder(), 'log.gz');
  const archive = gzipSync(jsonl(chain(20_000)));
  writeFileSync(path, archive.subarray(0, archive.length >> 1));
  const { texts, others } = await read(path);
  expect(texts.length).toBeGreaterThan(1000);
  expect(others).toEqual([{ type: 'gap', message: expect.stringContaining('cut short') }]);
});

test('a log that was saved as one indented document says so', async () => {
  const path = join(scratchFolder(), 'log');
  writeFileSync(path, JSON.stringify(chain(3), null, 2));
  expect((await read(path)).others[0]).toEqual({ type: 'gap', message: expect.stringContaining('not JSON Lines') });
});

test('folds turns, collapses repeated tools, and attaches details without starting a message', async () => {
  const call = (name) => ({ type: 'tool_call', name, text: '' });
  async function* events() {
    yield { type: 'context', text: 'rules' };
    yield { type: 'text', role: 'user', text: ' one \ud83d' };
    yield { type: 'text', role: 'assistant', text: ' ' };
    yield { type: 'text', role: 'user', text: 'two' };
    yield { type: 'reasoning', text: 'hmm' };
    yield* ['Read', 'Read', 'Edit', 'Read'].map(call);
    yield { type: 'unknown', recordType: '__proto__' };
  }
  const report = newReport();
  const messages = [];
  const detail = (found) => (found.type === 'tool_call' ? undefined : found);
  for await (const message of foldMessages(events(), { report, detail })) messages.push(message);
  expect(messages).toMatchObject([
    { index: 0, role: 'user', text: 'one \ufffd\n\ntwo', details: [{ text: 'rules' }] },
    { index: 1, role: 'assistant', text: '', tools: ['Read', 'Edit', 'Read'], details: [{ text: 'hmm' }] },
  ]);
  expect([...report.unknown]).toEqual([['__proto__', 1]]);
});

test('writes tool input of any depth as plain text', () => {
  expect(plainText({ command: 'a "b"\nc', edits: [{ old: 1 }], none: null })).toBe('command: a "b"\nc\nedits:\nold: 1');
  expect(plainText(JSON.parse(`${'['.repeat(50_000)}"deep"${']'.repeat(50_000)}`))).toBe('deep');
});
