import opencode from '@confer/adapter-opencode';
import { expect, test } from 'vitest';
import { callsOf, readFiles } from '../../../../test/agent-files.js';

const STORAGE = '.local/share/opencode/storage';
const step = (input) => JSON.stringify({ type: 'step-finish', tokens: { input, output: 5, reasoning: 2 }, cost: 0.5 });

test('of an older version, counts each step of a message, also of one that was reverted', async () => {
  const read = await readFiles(opencode, {
    [`${STORAGE}/session/loom/ses_one.json`]: JSON.stringify({ id: 'ses_one', revert: { messageID: 'msg_1' } }),
    [`${STORAGE}/message/ses_one/msg_1.json`]: JSON.stringify({
      role: 'assistant',
      modelID: 'gpt-5',
      tokens: { input: 200 },
      cost: 1,
    }),
    [`${STORAGE}/part/msg_1/prt_1.json`]: step(100),
    [`${STORAGE}/part/msg_1/prt_2.json`]: step(200),
  });
  expect(callsOf(read.get('ses_one'))).toMatchObject([
    { model: 'gpt-5', input: 100, output: 5, reasoning: 2, cost: 0.5 },
    { input: 200 },
  ]);
});
