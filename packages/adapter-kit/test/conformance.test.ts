import { appendFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { defineAdapter, readLog, walkFiles } from '@confer/adapter-kit';
import { conformanceTests } from '@confer/adapter-kit/testing';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { jsonl, scratchFolder, writeFiles } from '../../../test/scratch.js';

const format = {
  record: z.object({ role: z.enum(['user', 'assistant']), text: z.string() }),
  timestamp: () => undefined,
  initialState: () => null,
  decode: (record) => [{ type: 'text', ...record }],
};
const sound = {
  version: 1,
  roots: ({ home }) => [home],
  async list(root) {
    const { files, problems } = walkFiles(root, { accept: (name) => name.endsWith('.jsonl') });
    return { sources: files.map(({ name, path, fingerprint }) => ({ id: name, path, fingerprint })), problems };
  },
  describe: async () => ({ facts: {} }),
  events: ({ path }, { checkpoint }) => readLog(path, format, checkpoint),
};
const messages = [
  { role: 'user', text: 'a question of some length' },
  { role: 'assistant', text: 'an answer' },
];

async function failures(changes) {
  const adapter = defineAdapter({ kind: 'tiny', read: { ...sound, ...changes } });
  const fixture = {
    home: (home) => writeFiles(home, { 'a.jsonl': messages }),
    sessions: [{ id: 'a.jsonl', messages }],
  };
  const failed = [];
  for (const { name, run } of conformanceTests(adapter, fixture)) await run().catch(() => failed.push(name));
  return failed;
}

test('a sound adapter passes', async () => {
  expect(await failures({})).toEqual([]);
});

test.each([
  ['ignores its checkpoint', { events: ({ path }) => readLog(path, format) }, /from a checkpoint/],
  [
    'stores text in a checkpoint',
    { describe: async () => ({ facts: {}, checkpoint: messages }) },
    /out of its checkpoints/,
  ],
  ['invents a fact', { describe: async () => ({ facts: { updatedAt: 'yesterday' } }) }, /reads the facts/],
  [
    'writes to a source',
    { describe: async ({ path }) => ({ facts: { cwd: appendFileSync(path, '\n') } }) },
    /changes no file/,
  ],
])('an adapter that %s fails', async (_, changes, name) => {
  expect(await failures(changes)).toContainEqual(expect.stringMatching(name));
});

test('an adapter that reads outside the home that it is given fails, and those files are left alone', async () => {
  const outside = writeFiles(scratchFolder(), { 'a.jsonl': messages });
  expect(await failures({ roots: () => [outside] })).toContainEqual(expect.stringMatching(/reads the facts/));
  expect(readdirSync(outside)).toEqual(['a.jsonl']);
  expect(readFileSync(join(outside, 'a.jsonl'), 'utf8')).toBe(jsonl(messages));
});

test('an adapter that only reopens sessions is held to its shape alone', async () => {
  const runAll = (integrate) =>
    Promise.all(
      conformanceTests(defineAdapter({ kind: 'tiny', integrate }), { home() {}, sessions: [] }).map(({ run }) => run()),
    );
  expect(await runAll({ markerVariables: [], resumeCommand: () => ['tiny'] })).toHaveLength(1);
  await expect(runAll({ markerVariables: [] })).rejects.toThrow('integrate.resumeCommand: must be a function');
});
