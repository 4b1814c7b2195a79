import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import {
  findLatest,
  firstPrompt,
  foldMessages,
  lastTimestamp,
  maybeText,
  messageBlocks,
  newReport,
  plainText,
  readLog,
} from '@confer/adapter-kit';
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
  expect(others).toEqual([{ type: 'skipped', reason: 'corrupt' }, { type: 'rewind' }]);
});

test('a last record with no newline counts, and a child written before its parent loses neither', async () => {
  const path = join(scratchFolder(), 'log');
  const [a, b, c, d] = chain(4);
  writeFileSync(path, jsonl([a, c, b, d]).trimEnd());
  expect((await read(path)).texts).toEqual(['t0', 't2', 't1', 't3']);
});

test('records that were joined on one line are all read, from the top and from any checkpoint', async () => {
  const path = join(scratchFolder(), 'log');
  const text = fc.string({ unit: fc.constantFrom(...'{}"\\:,é x') });
  const after = fc.constantFrom('\n', '', '', ' ', '\0\0', '\ufeff');
  const property = fc.asyncProperty(fc.array(fc.record({ text, after }), { maxLength: 10 }), async (plan) => {
    const records = chain(plan.length, (at) => plan[at].text);
    writeFileSync(path, '\ufeff');
    let earlier = await read(path);
    for (const [at, record] of records.entries()) {
      appendFileSync(path, JSON.stringify(record) + plan[at].after);
      earlier = await read(path, earlier);
      expect(earlier.texts).toEqual(records.slice(0, at + 1).map(({ text }) => text));
      expect(earlier.others).toEqual([]);
    }
  });
  await fc.assert(property, { seed: 2026, numRuns: 100 });
});

test('a torn record costs neither of its neighbours on the line, and its inner objects are no records', async () => {
  const path = join(scratchFolder(), 'log');
  const [a, b, inner] = chain(3).map((record) => JSON.stringify(record));
  writeFileSync(path, `${a}{"id":"torn","text":"half a li${b}\n{"id":"torn too","quotes":[${inner}\n`);
  const corrupt = { type: 'skipped', reason: 'corrupt' };
  expect(await read(path)).toMatchObject({ texts: ['t0', 't1'], others: [corrupt, corrupt] });
});

test('joined records are read in a log too long to hold, and when a log is skimmed', async () => {
  const path = join(scratchFolder(), 'log');
  const records = chain(90, (at) => `${at} ${'x'.repeat(100_000)}`);
  const last = { id: 'rewound', parent: 'n1', text: 'Last', timestamp: '2026-03-01T10:00:00.000Z' };
  writeFileSync(
    path,
    jsonl([...records, last])
      .replace('\n', '')
      .replace('\n{"id":"rewound"', '{"id":"rewound"'),
  );
  expect((await read(path)).texts.map((text) => text.split(' ')[0])).toEqual(['0', '1', 'Last']);
  expect(await firstPrompt(path, format)).toBe(records[0].text);
  expect(await lastTimestamp(path)).toBe(last.timestamp);
  const wanted = { last: { marker: 'Last', schema: format.record } };
  const { checkpoint } = await findLatest(path, wanted);
  expect((await findLatest(path, wanted, checkpoint)).latest.last.id).toBe('rewound');
});

test('odd records are read the same at the end of a long log as at its start', async () => {
  const path = join(scratchFolder(), 'log');
  const odd = [
    { type: 'a', name: 'plain', content: 'one string', other: 1 },
    { type: 'b', name: 7, content: [{ type: 'text', text: null }, 'no block', { is_error: 'yes' }] },
    { type: 'c', name: null, content: { not: 'a list' } },
    { name: 'no type' },
  ];
  const record = z.object({ type: z.string(), name: maybeText, content: messageBlocks });
  const echo = {
    ...format,
    record,
    link: undefined,
    decode: (read) => [{ type: 'context', text: JSON.stringify(read) }],
  };
  writeFileSync(path, jsonl(odd).repeat(3000));

  const counts = {};
  for await (const { text, reason } of readLog(path, echo)) {
    if (text ?? reason) counts[text ?? reason] = (counts[text ?? reason] ?? 0) + 1;
  }
  expect(counts).toEqual({
    '{"type":"a","name":"plain","content":[{"type":"text","text":"one string"}]}': 3000,
    '{"type":"b","content":[{"type":"text"},{}]}': 3000,
    '{"type":"c","content":[]}': 3000,
    corrupt: 3000,
  });
});

test('the first prompt is found past boilerplate, unless there is nothing else', async () => {
  const path = join(scratchFolder(), 'log');
  const topicOf = (prompt) => prompt.replace('Go on:', '');
  const records = chain(2, (at) => ['Go on:', 'Go on: descale it'][at]);
  writeFileSync(path, jsonl(records));
  expect(await firstPrompt(path, { ...format, topicOf })).toBe('descale it');
  writeFileSync(path, jsonl(records.slice(0, 1)));
  expect(await firstPrompt(path, { ...format, topicOf })).toBe('Go on:');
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
