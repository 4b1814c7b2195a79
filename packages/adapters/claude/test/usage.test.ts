import claude from '@confer/adapter-claude';
import { expect, test } from 'vitest';
import { callsOf, readFiles } from '../../../../test/agent-files.js';

const prompt = (uuid, parentUuid) => ({ type: 'user', uuid, parentUuid, message: { content: `prompt ${uuid}` } });
const reply = (uuid, parentUuid, id, output_tokens, rest) => ({
  type: 'assistant',
  uuid,
  parentUuid,
  timestamp: '2026-03-01T10:00:00.000Z',
  ...rest,
  message: {
    id,
    model: 'claude-opus-4-1',
    content: [{ type: 'text', text: uuid }],
    usage: {
      input_tokens: 10,
      cache_read_input_tokens: 100,
      cache_creation_input_tokens: 30,
      cache_creation: { ephemeral_1h_input_tokens: 20 },
      output_tokens,
    },
  },
});

test('counts a streamed reply once with its last counts, and a rewound turn too', async () => {
  const records = [
    prompt('1', null),
    reply('2', '1', 'first', 1),
    reply('3', '2', 'first', 50),
    prompt('4', '3'),
    reply('5', '4', 'rewound', 7),
    prompt('6', '3'),
    reply('7', '6', 'last', 9, { costUSD: 0.5 }),
    {
      type: 'assistant',
      uuid: '8',
      parentUuid: '7',
      message: { id: 'error', model: '<synthetic>', content: [], usage: { input_tokens: 0, output_tokens: 0 } },
    },
  ];
  const read = await readFiles(claude, { '.claude/projects/loom/one.jsonl': records });
  expect(callsOf(read.get('one'))).toMatchObject([
    {
      id: 'first',
      model: 'claude-opus-4-1',
      timestamp: '2026-03-01T10:00:00.000Z',
      input: 110,
      cached: 100,
      cacheWrite: 30,
      longCacheWrite: 20,
      output: 50,
    },
    { id: 'rewound', output: 7 },
    { id: 'last', output: 9, cost: 0.5 },
  ]);
});
