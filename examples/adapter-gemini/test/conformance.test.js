import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { conformanceTests } from '@confer/adapter-kit/testing';
import adapter from '../dist/index.js';

const user = (id, text, more) => ({ id, type: 'user', content: [{ text }], ...more });
const gemini = (id, content, more) => ({ id, type: 'gemini', content, ...more });
const result = [{ functionResponse: { id: 'c', response: { output: 'limit = twenty' } } }];

const files = {
  'session-1-main.jsonl': [
    { sessionId: 'main-session', startTime: '2026-03-01T10:00:00.000Z' },
    user('0', '<session_context>setting'),
    user('1', 'What is the limit?'),
    gemini('2', 'Looking.'),
    gemini('2', 'Looking.', { toolCalls: [{ id: 'c', name: 'read_file', args: { file_path: 'limit.js' }, result }] }),
    { id: '3', type: 'user', content: result },
    gemini('4', [{ text: 'pondering', thought: true }, { text: 'Twenty.' }]),
    user('5', 'Raise it.'),
    gemini('6', 'Raised.'),
    user('7', '<state_snapshot>digest'),
    gemini('8', 'Got it.'),
    user('9', 'Raise it.'),
    gemini('10', 'Raised.'),
    { $patch: { removeIds: ['1', '2', '3', '4', '5', '6'] } },
    { $rewindTo: '9' },
    user('11', 'The expanded command', { displayContent: [{ text: '/notes' }] }),
    user('12', 'Cut off'),
    { $patch: { removeIds: ['12'] } },
    { $set: { summary: 'Limits' } },
  ],
  'main-session/helper-session.jsonl': [
    { sessionId: 'helper-session', kind: 'subagent' },
    { id: '1', type: 'user', content: [{ text: '\n<loaded_context>rules' }, { text: 'Audit it.' }] },
  ],
};

function home(folder) {
  const project = join(folder, '.gemini/tmp/shop');
  for (const [name, records] of Object.entries(files)) {
    const path = join(project, 'chats', name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, records.map((record) => `${JSON.stringify(record)}\n`).join(''));
  }
  writeFileSync(join(project, '.project_root'), '/work/shop');
}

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
  },
  {
    id: 'helper-session',
    facts: { parent: { id: 'main-session', relation: 'subagent' } },
    messages: [{ role: 'user', text: 'Audit it.' }],
  },
];

for (const { name, run } of conformanceTests(adapter, { home, sessions })) test(name, run);
