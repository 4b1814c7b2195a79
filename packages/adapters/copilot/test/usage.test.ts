import copilot from '@confer/adapter-copilot';
import { expect, test } from 'vitest';
import { callsOf, readFiles } from '../../../../test/agent-files.js';

const prompt = { type: 'user.message', data: { content: 'Why the knots?' } };
const exit = (id, inputTokens) => ({
  id,
  type: 'session.shutdown',
  data: { modelMetrics: { 'gpt-5': { usage: { inputTokens, outputTokens: inputTokens / 10 } } } },
});
const callsIn = async (...records) =>
  callsOf((await readFiles(copilot, { '.copilot/session-state/one/events.jsonl': [prompt, ...records] })).get('one'));

test('counts each call, and then not the totals at the exit', async () => {
  const usage = {
    model: 'gpt-5',
    inputTokens: 100,
    cacheReadTokens: 40,
    cacheWriteTokens: 10,
    outputTokens: 5,
    cost: 1,
  };
  const calls = await callsIn({ id: 'a', type: 'session.usage_record', data: { usage } }, exit('b', 100));
  expect(calls).toEqual([{ id: 'a', model: 'gpt-5', input: 90, cached: 40, cacheWrite: 10, output: 5 }]);
});

test('of an older version, counts what each exit adds to the totals', async () => {
  const calls = await callsIn(exit('a', 100), exit('b', 100), exit('c', 250), exit('d', 30));
  expect(calls.map(({ input, output }) => [input, output])).toEqual([
    [100, 10],
    [150, 15],
    [30, 3],
  ]);
});
