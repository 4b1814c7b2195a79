import droid from '@confer/adapter-droid';
import { conformanceTests } from '@confer/adapter-kit/testing';
import { expect, test } from 'vitest';
import { readFiles } from '../../../../test/agent-files.js';
import { assistant, user, writeFiles } from '../../../../test/scratch.js';

const header = (rest) => ({ type: 'session_start', cwd: '/work/loom', title: 'New Session', ...rest });
const message = (role, content, rest) => ({
  type: 'message',
  timestamp: '2026-03-01T10:00:00.000Z',
  message: { role, content, ...rest },
});
const totals = (inputTokens, cacheReadTokens, outputTokens) =>
  JSON.stringify({ model: 'custom:glm-4-0', tokenUsage: { inputTokens, cacheReadTokens, outputTokens } });
const turn = [
  message('user', 'house rules', { visibility: 'llm_only' }),
  message('user', [
    { type: 'text', text: '<system-reminder>the date</system-reminder>' },
    { type: 'text', text: 'Why the knots?' },
  ]),
  message('assistant', [{ type: 'tool_use', id: 'c', name: 'Read', input: { file_path: 'loom.ts' } }]),
  message('user', [{ type: 'tool_result', tool_use_id: 'c', content: 'tension = nine' }]),
  message('assistant', 'Too tight.'),
  { type: 'agent_turn_outcome' },
];
const FOLDER = '.factory/sessions/-work-loom';
const files = {
  [`${FOLDER}/one.jsonl`]: [header({ title: 'Knots', isSessionTitleManuallySet: true }), ...turn],
  [`${FOLDER}/one.settings.json`]: totals(100, 40, 5),
  [`${FOLDER}/fork.jsonl`]: [header({ title: 'Why the kn...', parent: 'one', forkedAtMessageId: 'm' }), ...turn],
  [`${FOLDER}/fork.settings.json`]: totals(30, 0, 2),
  [`${FOLDER}/next.jsonl`]: [
    header({ parent: 'one' }),
    { type: 'compaction_state', summaryText: 'the digest' },
    message('user', 'Loosen it.'),
  ],
  [`${FOLDER}/next.settings.json`]: totals(110, 45, 8),
};
const messages = [user('Why the knots?'), assistant('Too tight.', 'Read')];
const sessions = [
  {
    id: 'one',
    facts: { cwd: '/work/loom', name: 'Knots' },
    messages,
    details: ['house rules', 'the date', 'tension = nine'],
    paths: ['loom.ts'],
    calls: [{ model: 'glm-4', input: 140, cached: 40, output: 5, isTotal: true }],
  },
  {
    id: 'fork',
    facts: { title: undefined, parent: { id: 'one', relation: 'fork' } },
    messages,
    calls: [{ input: 30, output: 2 }],
  },
  {
    id: 'next',
    facts: { title: undefined },
    messages: [user('Loosen it.')],
    details: ['the digest'],
    calls: [{ input: 15, cached: 5, output: 3 }],
  },
];

for (const { name, run } of conformanceTests(droid, { home: (home) => writeFiles(home, files), sessions }))
  test(name, run);

test('FACTORY_HOME_OVERRIDE moves the home that holds its folder', async () => {
  const read = await readFiles(droid, { [`other/${FOLDER}/one.jsonl`]: [header(), ...turn] }, () => ({
    FACTORY_HOME_OVERRIDE: '~/other',
  }));
  expect([...read.keys()]).toEqual(['one']);
});
