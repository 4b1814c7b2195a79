import cline from '@confer/adapter-cline';
import { conformanceTests } from '@confer/adapter-kit/testing';
import { expect, test } from 'vitest';
import { readFiles } from '../../../../test/agent-files.js';
import { assistant, user, writeFiles } from '../../../../test/scratch.js';

const message = (ts, role, content, rest) => ({ id: `m${ts}`, ts, role, content, ...rest });
const prompt = (text) => [{ type: 'text', text: `<user_input mode="act">${text}</user_input>` }];
const messages = [
  message(1000, 'user', prompt('Why <b>knots</b>?')),
  message(
    2000,
    'assistant',
    [
      { type: 'thinking', thinking: 'pondering' },
      { type: 'tool_use', id: 'c', name: 'editor', input: { path: 'loom.ts' } },
    ],
    {
      modelInfo: { id: 'sonnet' },
      metrics: { inputTokens: 100, cacheReadTokens: 40, cacheWriteTokens: 10, outputTokens: 5, cost: 0.25 },
    },
  ),
  message(3000, 'user', [
    { type: 'tool_result', tool_use_id: 'c', content: [{ query: 'loom.ts', result: 'tension = nine' }] },
  ]),
  message(4000, 'user', '[SYSTEM] This run is not complete', { metadata: { userRunSpan: 0 } }),
  message(5000, 'assistant', 'Too tight.'),
];
const SESSIONS = '.cline/data/sessions';
const files = {
  [`${SESSIONS}/one/one.json`]: JSON.stringify({ cwd: '/work/loom', metadata: { title: 'Knots' } }),
  [`${SESSIONS}/one/one.messages.json`]: JSON.stringify({ messages }),
  [`${SESSIONS}/one/one.compaction.json`]: JSON.stringify({ messages }),
  [`${SESSIONS}/one/agent_7.messages.json`]: JSON.stringify({ messages: [message(1, 'user', 'Count threads.')] }),
  [`${SESSIONS}/two/two.json`]: JSON.stringify({
    metadata: { title: 'Why <b>kn... (fork)', fork: { forkedFromSessionId: 'one' } },
  }),
  [`${SESSIONS}/two/two.messages.json`]: JSON.stringify({ messages }),
};
const turn = [user('Why <b>knots</b>?'), assistant('Too tight.', 'editor')];
const call = { id: 'm2000:2000', model: 'sonnet', input: 90, cached: 40, cacheWrite: 10, output: 5, cost: 0.25 };
const sessions = [
  {
    id: 'one',
    facts: { cwd: '/work/loom', title: 'Knots', updatedAt: '1970-01-01T00:00:05.000Z' },
    messages: turn,
    details: ['tension = nine', 'pondering', 'not complete'],
    paths: ['loom.ts'],
    calls: [call],
  },
  {
    id: 'one__agent_7',
    facts: { cwd: '/work/loom', title: undefined, parent: { id: 'one', relation: 'subagent' } },
    messages: [user('Count threads.')],
  },
  { id: 'two', facts: { title: undefined, parent: { id: 'one', relation: 'fork' } }, messages: turn, calls: [call] },
];

for (const { name, run } of conformanceTests(cline, { home: (home) => writeFiles(home, files), sessions }))
  test(name, run);

test.each([
  ['CLINE_DIR', '~/a'],
  ['CLINE_DATA_DIR', '~/a/data'],
  ['CLINE_SESSION_DATA_DIR', '~/a/data/sessions'],
])('%s moves its folder', async (variable, value) => {
  const read = await readFiles(
    cline,
    { 'a/data/sessions/one/one.messages.json': JSON.stringify({ messages }) },
    () => ({ [variable]: value }),
  );
  expect([...read.keys()]).toEqual(['one']);
});

test('a document that is half written is named as such, and not taken for an empty session', async () => {
  const half = JSON.stringify({ messages }).slice(0, 200);
  await expect(readFiles(cline, { [`${SESSIONS}/one/one.messages.json`]: half })).rejects.toThrow(
    /one.messages.json is cut short/,
  );
});
