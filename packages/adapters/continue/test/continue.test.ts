import continueAdapter from '@confer/adapter-continue';
import { conformanceTests } from '@confer/adapter-kit/testing';
import { expect, test } from 'vitest';
import { readFiles } from '../../../../test/agent-files.js';
import { assistant, user, writeFiles } from '../../../../test/scratch.js';

const entry = (role, content, message, rest) => ({ message: { role, content, ...message }, ...rest });
const usage = (prompt_tokens) => ({
  usage: {
    model: 'gpt-5',
    prompt_tokens,
    prompt_tokens_details: { cached_tokens: 40 },
    completion_tokens: 5,
    cost_cents: 1,
  },
});
const call = { id: 'c', function: { name: 'Read', arguments: '{"filepath":"loom.ts"}' } };
const turn = [
  entry('user', 'Why the knots?'),
  entry(
    'assistant',
    '',
    { toolCalls: [call], ...usage(100) },
    { toolCallStates: [{ toolCall: call, output: [{ content: 'tension = nine' }] }] },
  ),
  entry('assistant', 'Too tight.', usage(200)),
];
const loosen = [entry('user', 'Loosen it.'), entry('assistant', 'Loose.', usage(300))];
const session = (history, promptTokens, completionTokens, rest) =>
  JSON.stringify({
    title: 'Untitled Session',
    workspaceDirectory: '/work/loom',
    history,
    usage: { promptTokens, completionTokens, totalCost: 9 },
    ...rest,
  });
const files = {
  '.continue/sessions/sessions.json': JSON.stringify([{ sessionId: 'one', dateCreated: '1772359200000' }]),
  '.continue/sessions/one.json': session(turn, 300, 10, { title: 'Knots' }),
  '.continue/sessions/fork.json': session([...turn, ...loosen], 300, 5),
  '.continue/sessions/compacted.json': session(
    [entry('assistant', 'the digest', {}, { conversationSummary: 'the digest' }), ...loosen],
    1000,
    25,
  ),
  '.continue/sessions/editor.json': session(
    [
      entry('user', [{ type: 'imageUrl' }, { type: 'text', text: 'This?' }]),
      entry('assistant', 'Yes.', {}, { conversationSummary: 'in short' }),
    ],
    undefined,
    undefined,
    { workspaceDirectory: 'file:///c%3A/work/caf%C3%A9' },
  ),
  '.continue/sessions/unused.json': session([]),
};
const first = [user('Why the knots?'), assistant('Too tight.', 'Read')];
const second = [user('Loosen it.'), assistant('Loose.')];
const sessions = [
  {
    id: 'one',
    facts: { cwd: '/work/loom', title: 'Knots', createdAt: '2026-03-01T10:00:00.000Z' },
    messages: first,
    details: ['tension = nine'],
    paths: ['loom.ts'],
    calls: [{ model: 'gpt-5', input: 100, cached: 40, output: 5, cost: undefined }, { input: 200 }],
  },
  { id: 'fork', facts: { title: undefined }, messages: [...first, ...second], calls: [{ input: 300 }] },
  {
    id: 'compacted',
    messages: second,
    details: ['the digest'],
    calls: [{ input: 700, output: 20, isTotal: true }, { input: 300 }],
  },
  {
    id: 'editor',
    facts: { cwd: 'c:\\work\\café' },
    messages: [user('[image]\nThis?'), assistant('Yes.')],
    details: ['in short'],
    calls: [],
  },
];

for (const { name, run } of conformanceTests(continueAdapter, { home: (home) => writeFiles(home, files), sessions }))
  test(name, run);

test('CONTINUE_GLOBAL_DIR moves its folder', async () => {
  const read = await readFiles(continueAdapter, { 'moved/sessions/one.json': session(turn) }, () => ({
    CONTINUE_GLOBAL_DIR: '~/moved',
  }));
  expect([...read.keys()]).toEqual(['one']);
});
