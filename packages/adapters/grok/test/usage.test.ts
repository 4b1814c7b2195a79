import grok from '@confer/adapter-grok';
import { expect, test } from 'vitest';
import { callsOf, readFiles } from '../../../../test/agent-files.js';

const counts = {
  inputTokens: 100,
  cachedReadTokens: 40,
  outputTokens: 5,
  reasoningTokens: 2,
  modelCalls: 3,
  costUsdTicks: 5e9,
};
const turn = [
  { update: { sessionUpdate: 'user_message_chunk', content: { type: 'text', text: 'Why the knots?' } } },
  {
    update: { sessionUpdate: 'turn_completed', prompt_id: 'p', usage: { ...counts, modelUsage: { 'grok-4': counts } } },
  },
];

test('counts each turn with its cost, and a sub-agent’s only in its parent', async () => {
  const read = await readFiles(grok, {
    '.grok/sessions/loom/one/updates.jsonl': turn,
    '.grok/sessions/loom/one/subagents/helper/meta.json': '{}',
    '.grok/sessions/loom/helper/updates.jsonl': turn,
  });
  expect(callsOf(read.get('one'))).toMatchObject([
    { model: 'grok-4', input: 100, cached: 40, output: 5, reasoning: 2, cost: 0.5, isTotal: true },
  ]);
  expect(callsOf(read.get('helper'))).toEqual([]);
});
