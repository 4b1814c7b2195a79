import gemini from '@confer/adapter-gemini';
import { conformanceTests } from '@confer/adapter-kit/testing';
import { expect, test } from 'vitest';
import { readFiles } from '../../../../test/agent-files.js';
import { writeFiles } from '../../../../test/scratch.js';

const prompt = (id, text, more) => ({ id, type: 'user', content: [{ text }], ...more });
const reply = (id, content, more) => ({ id, type: 'gemini', content, ...more });
const result = [{ functionResponse: { id: 'c', response: { output: 'limit = twenty' } } }];

const tokens = (input) => ({ model: 'gemini-2.5-pro', tokens: { input, cached: 40, output: 5, thoughts: 2, tool: 1 } });

const files = {
  '.gemini/tmp/shop/.project_root': '/work/shop',
  '.gemini/projects.json': JSON.stringify({ projects: { '/work/old': 'old' } }),
  '.gemini/tmp/old/chats/session-2.json': JSON.stringify({
    sessionId: 'document',
    summary: 'Older',
    messages: [prompt('1', 'Hello.'), reply('2', 'Hi.', tokens(70))],
  }),
  '.gemini/tmp/shop/chats/session-1-main.jsonl': [
    { sessionId: 'main-session', startTime: '2026-03-01T10:00:00.000Z' },
    prompt('0', '<session_context>setting'),
    prompt('1', 'What is the limit?'),
    reply('2', 'Looking.', tokens(100)),
    reply('2', 'Looking.', {
      ...tokens(100),
      toolCalls: [{ id: 'c', name: 'read_file', args: { file_path: 'limit.js' }, result }],
    }),
    { id: '3', type: 'user', content: result },
    reply('4', [{ text: 'pondering', thought: true }, { text: 'Twenty.' }]),
    prompt('5', 'Raise it.'),
    reply('6', 'Raised.', tokens(200)),
    prompt('7', '<state_snapshot>digest'),
    reply('8', 'Got it.'),
    prompt('9', 'Raise it.'),
    reply('10', 'Raised.', tokens(200)),
    { $patch: { removeIds: ['1', '2', '3', '4', '5', '6'] } },
    { $rewindTo: '9' },
    prompt('11', 'The expanded command', { displayContent: [{ text: '/notes' }] }),
    prompt('12', 'Cut off'),
    { $patch: { removeIds: ['12'] } },
    { $set: { summary: 'Limits' } },
  ],
  '.gemini/tmp/shop/chats/main-session/helper-session.jsonl': [
    { sessionId: 'helper-session', kind: 'subagent' },
    { id: '1', type: 'user', content: [{ text: '\n<loaded_context>rules' }, { text: 'Audit it.' }] },
  ],
};

const sessions = [
  {
    id: 'main-session',
    facts: { cwd: '/work/shop', title: 'Limits', firstPrompt: 'What is the limit?' },
    messages: [
      { role: 'user', text: 'What is the limit?' },
      { role: 'assistant', text: 'Looking.\n\nTwenty.', tools: ['read_file'] },
      { role: 'user', text: '/notes' },
    ],
    details: ['limit = twenty', 'pondering', 'The expanded command'],
    paths: ['limit.js'],
    calls: [{ model: 'gemini-2.5-pro', input: 101, cached: 40, output: 7, reasoning: 2 }, { input: 201 }],
  },
  {
    id: 'document',
    facts: { cwd: '/work/old', title: 'Older' },
    messages: [
      { role: 'user', text: 'Hello.' },
      { role: 'assistant', text: 'Hi.' },
    ],
    calls: [{ input: 71 }],
  },
  {
    id: 'helper-session',
    facts: { parent: { id: 'main-session', relation: 'subagent' } },
    messages: [{ role: 'user', text: 'Audit it.' }],
  },
];

for (const { name, run } of conformanceTests(gemini, { home: (home) => writeFiles(home, files), sessions }))
  test(name, run);

test('a log counts before the document that it was made from, also below GEMINI_CLI_HOME', async () => {
  const chats = 'moved/.gemini/tmp/shop/chats';
  const both = {
    [`${chats}/session-1.json`]: JSON.stringify({ sessionId: 'one', messages: [prompt('1', 'Before. '.repeat(50))] }),
    [`${chats}/session-1.jsonl`]: [{ sessionId: 'one' }, prompt('1', 'After.')],
  };
  const read = await readFiles(gemini, both, () => ({ GEMINI_CLI_HOME: '~/moved' }));
  expect(read.get('one').facts.firstPrompt).toBe('After.');
});
