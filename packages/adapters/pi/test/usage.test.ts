import pi from '@confer/adapter-pi';
import { expect, test } from 'vitest';
import { callsOf, readFiles } from '../../../../test/agent-files.js';

const usage = { input: 100, cacheRead: 40, cacheWrite: 3, output: 5, cost: { total: 0.5 } };
const entry = (id, parentId, rest) => ({
  type: 'message',
  id,
  parentId,
  timestamp: '2026-03-01T10:00:00.000Z',
  ...rest,
});

test('counts replies on any branch and summaries, and not the totals that a tool’s result repeats', async () => {
  const records = [
    { type: 'session', id: 'one' },
    entry('a', null, { message: { role: 'user', content: 'Why the knots?' } }),
    entry('b', 'a', { message: { role: 'assistant', content: 'Rewound.', model: 'gpt-5', usage } }),
    entry('c', 'a', { type: 'branch_summary', usage: { input: 7, cost: { total: 0 } } }),
    entry('d', 'c', { message: { role: 'toolResult', content: 'Done.', usage } }),
  ];
  const read = await readFiles(pi, { '.pi/agent/sessions/loom/2026-03-01T10-00-00_one.jsonl': records });
  expect(callsOf(read.get('one'))).toMatchObject([
    { model: 'gpt-5', input: 140, cached: 40, cacheWrite: 3, output: 5, cost: 0.5 },
    { input: 7, cost: undefined },
  ]);
});
