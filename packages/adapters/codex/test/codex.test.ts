import { rmSync } from 'node:fs';
import { join } from 'node:path';
import codex from '@confer/adapter-codex';
import { conformanceTests, readHome } from '@confer/adapter-kit/testing';
import { describe, expect, test } from 'vitest';
import { assistant, jsonl, scratchFolder, user, writeFiles, zstdFrame } from '../../../../test/scratch.js';

const id = (digit) => `0190aaaa-0000-7000-8000-00000000000${digit}`;
const rollout = (name, folder = 'sessions/2026/03/01') => `.codex/${folder}/rollout-2026-03-01T10-00-00-${name}.jsonl`;
const cwd = '/work/ferry';

const stamped = (records, first) =>
  records.flat().map(([type, payload], at) => ({
    timestamp: `2026-03-01T10:01:${10 + at}.000Z`,
    ordinal: first === undefined ? undefined : first + at,
    type,
    payload,
  }));
const meta = (digit, rest) => [
  ['session_meta', { id: id(digit), cwd, timestamp: `2026-03-01T10:0${digit}:00.000Z`, ...rest }],
];
const item = (payload) => [['response_item', payload]];
const seen = (role, text) => item({ type: 'message', role, content: [{ type: 'input_text', text }] });
const event = (payload) => [['event_msg', payload]];
const completed = (type, text) => event({ type: 'item_completed', item: { type, content: [{ type: 'text', text }] } });
const asks = (text) => [...seen('user', text), ...completed('UserMessage', text)];
const answers = (text) => [...completed('AgentMessage', text), ...seen('assistant', text)];
const oldTurn = (question, answer) => [
  ...seen('user', question),
  ...event({ type: 'user_message', message: question }),
  ...event({ type: 'agent_message', message: answer }),
  ...seen('assistant', answer),
];
const base = (digit, end) => ({ history_base: { thread_id: id(digit), end_ordinal_exclusive: end } });

const archived = stamped([meta(6), oldTurn('Still sailing?', 'Not since May.')]);
const files = {
  [rollout(id(1))]: stamped(
    [
      meta(1),
      seen('user', '# AGENTS.md instructions for /work/ferry\nMind the tide.'),
      asks('When is the first ferry?'),
      item({ type: 'reasoning', summary: [{ text: 'Consult the timetable.' }] }),
      item({ type: 'function_call', name: 'exec_command', call_id: 'c1', arguments: '{"cmd":"cat times.csv"}' }),
      item({ type: 'function_call_output', call_id: 'c1', output: '{"output":"dawn,06:10"}' }),
      item({
        type: 'custom_tool_call',
        name: 'exec',
        input: 'tools.apply_patch("*** Begin Patch\\n*** Update File: times.csv\\n")',
      }),
      item({ type: 'web_search_call', action: { query: 'tide tables' } }),
      answers('At ten past six.'),
      asks('Abandoned question.'),
      answers('Abandoned answer.'),
    ],
    0,
  ),
  [rollout(`${id(1)}_${id(3)}`)]: stamped(
    [
      meta(3, { id: id(1), ...base(1, 11) }),
      seen('assistant', 'A summary for the next model.'),
      [['compacted', { message: 'The timetable was read.' }]],
      event({
        type: 'item_completed',
        item: { type: 'CommandExecution', source: 'user_shell', command: ['sh', '-c', 'date'] },
      }),
      asks('And the last?'),
      event({ type: 'user_message', message: 'And the last?' }),
      answers('At midnight.'),
    ],
    11,
  ),
  // Forked before the rewind, so it has the turn that its parent later abandoned.
  [rollout(id(2))]: stamped([meta(2, { forked_from_id: id(1), ...base(1, 15) }), asks('In the fork.')], 15),
  [rollout(id(4))]: stamped(
    [
      meta(4, { parent_thread_id: id(1), agent_path: '/root/tides', subagent_history_start_ordinal: 4 }),
      meta(1),
      asks('Inherited.'),
      answers('Tides checked.'),
    ],
    0,
  ),
  [rollout(id(5))]: stamped([
    meta(5, { forked_from_id: id(6) }),
    meta(6),
    oldTurn('Keep this.', 'Kept.'),
    oldTurn('Drop this.', 'Dropped.'),
    event({ type: 'thread_rolled_back', num_turns: 1 }),
  ]),
  [`${rollout(id(6), 'archived_sessions')}.zst`]: zstdFrame(jsonl(archived)),
  [rollout(id(7))]: [
    { id: id(7), timestamp: '2025-08-01T09:00:00.000Z' },
    { record_type: 'state' },
    ...[
      seen('user', '<environment_context>\n<cwd>/work/old</cwd>'),
      seen('user', 'Hello.'),
      seen('assistant', 'Ahoy.'),
    ].map(([[, bare]]) => bare),
  ],
  '.codex/session_index.jsonl': [
    { id: id(1), thread_name: 'Draft' },
    { id: id(1), thread_name: 'Ferry times' },
  ],
  '.codex/history.jsonl': [{ session_id: id(1), text: 'only prompt recall' }],
};

const opening = [user('When is the first ferry?'), assistant('At ten past six.', 'exec_command', 'exec', 'web_search')];
const sessions = [
  {
    id: id(1),
    facts: { cwd, name: 'Ferry times', firstPrompt: 'When is the first ferry?', archived: false, parent: undefined },
    messages: [...opening, user('And the last?'), assistant('At midnight.')],
    details: [
      'Mind the tide',
      'Consult the timetable',
      'cat times.csv',
      'dawn,06:10',
      'The timetable was read',
      '!date',
    ],
    paths: ['times.csv'],
  },
  {
    id: id(2),
    facts: { parent: { id: id(1), relation: 'fork' } },
    messages: [...opening, user('Abandoned question.'), assistant('Abandoned answer.'), user('In the fork.')],
  },
  {
    id: id(4),
    facts: { title: 'tides', parent: { id: id(1), relation: 'subagent' } },
    messages: [assistant('Tides checked.')],
  },
  { id: id(5), facts: { parent: { id: id(6), relation: 'fork' } }, messages: [user('Keep this.'), assistant('Kept.')] },
  { id: id(6), facts: { archived: true }, messages: [user('Still sailing?'), assistant('Not since May.')] },
  { id: id(7), facts: { cwd: '/work/old' }, messages: [user('Hello.'), assistant('Ahoy.')] },
];

describe('conformance', () => {
  for (const { name, run } of conformanceTests(codex, { home: (home) => writeFiles(home, files), sessions }))
    test(name, run);
});

test('reads the plain file while its compressed twin is still being written, below CODEX_HOME', async () => {
  const path = rollout(id(6)).replace('.codex', 'elsewhere');
  const home = writeFiles(scratchFolder(), {
    [path]: archived,
    [`${path}.zst`]: zstdFrame(jsonl(archived)).subarray(0, 40),
  });
  const found = await readHome(codex, { home, env: { CODEX_HOME: join(home, 'elsewhere') } });
  expect([...found.values()].map(({ messages }) => messages.length)).toEqual([2]);
});

test('a fork whose parent is gone keeps its own turns, and says what is missing', async () => {
  const home = writeFiles(scratchFolder(), files);
  for (const name of [id(1), `${id(1)}_${id(3)}`]) rmSync(join(home, rollout(name)));
  const { messages, report } = (await readHome(codex, { home, env: {} })).get(id(2));
  expect(messages.map(({ text }) => text)).toEqual(['In the fork.']);
  expect(report.gaps).toEqual([expect.stringContaining(id(1))]);
});
