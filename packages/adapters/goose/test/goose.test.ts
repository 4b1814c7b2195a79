import { join } from 'node:path';
import goose from '@confer/adapter-goose';
import { conformanceTests, readHome } from '@confer/adapter-kit/testing';
import { expect, test } from 'vitest';
import { writeDatabase } from '../../../../test/agent-files.js';
import { assistant, scratchFolder, user } from '../../../../test/scratch.js';

const text = (value) => [{ type: 'text', text: value }];
const hidden = { userVisible: true, agentVisible: false };
const answered = { ...hidden, inference: { requestedModel: 'gpt-5' } };
const rows = (session_id, ...messages) =>
  messages.map(([role, content_json, metadata_json = {}], at) => ({
    id: at,
    session_id,
    role,
    content_json,
    metadata_json,
    created_timestamp: 1772359200,
  }));
const tables = {
  sessions: [
    {
      id: 'one',
      name: 'Knots',
      user_set_name: 1,
      working_dir: '/work/loom',
      created_at: '2026-03-01 10:00:00',
      accumulated_input_tokens: 150,
      accumulated_output_tokens: 7,
      model_config_json: { model_name: 'gpt-4' },
    },
    { id: 'helper', name: 'Delegated task', session_type: 'sub_agent', parent_session_id: 'one' },
    { id: 'unused', name: 'CLI Session' },
  ],
  messages: [
    ...rows(
      'one',
      ['user', text('Why the knots?'), hidden],
      ['user', text('<turn-context>the date'), { userVisible: false, turnContext: true }],
      [
        'assistant',
        [{ type: 'toolRequest', id: 'c', toolCall: { value: { name: 'edit', arguments: { path: 'loom.ts' } } } }],
        answered,
      ],
      ['user', [{ type: 'toolResponse', id: 'c', toolResult: { value: { content: text('tension = nine') } } }], hidden],
      ['assistant', text('Too tight.'), answered],
      ['user', text('the digest'), { userVisible: false }],
      ['user', text('/compact'), hidden],
      ['assistant', text('Compaction complete'), hidden],
      ['user', text('Loosen it.')],
    ),
    ...rows('helper', ['user', text('Subagent ID: helper\n\nCount threads.')]),
  ],
  usage_ledger: [
    {
      id: 1,
      session_id: 'one',
      created_timestamp: 1772359200,
      model: 'gpt-5',
      input_tokens: 100,
      cache_read_tokens: 40,
      output_tokens: 5,
      cost: 0.5,
    },
  ],
};
const DATABASE = '.local/share/goose/sessions/sessions.db';
const sessions = [
  {
    id: 'one',
    facts: { cwd: '/work/loom', name: 'Knots', createdAt: '2026-03-01T10:00:00.000Z' },
    messages: [user('Why the knots?'), assistant('Too tight.', 'edit'), user('Loosen it.')],
    details: ['the date', 'tension = nine', 'the digest', 'Compaction complete'],
    paths: ['loom.ts'],
    calls: [
      { model: 'gpt-4', input: 50, output: 2, isTotal: true },
      { model: 'gpt-5', input: 100, cached: 40, output: 5, cost: 0.5, timestamp: '2026-03-01T10:00:00.000Z' },
    ],
  },
  {
    id: 'helper',
    facts: { title: undefined, parent: { id: 'one', relation: 'subagent' } },
    messages: [user('Count threads.')],
    calls: [],
  },
];

for (const { name, run } of conformanceTests(goose, {
  home: (home) => writeDatabase(join(home, DATABASE), tables),
  sessions,
}))
  test(name, run);

test.each([
  ['Library/Application Support/Block/goose', undefined],
  ['AppData/Roaming/Block/goose/data', undefined],
  ['moved/data', 'moved'],
])('reads an older schema in %s', async (folder, moved) => {
  const home = scratchFolder();
  writeDatabase(join(home, folder, 'sessions/sessions.db'), {
    sessions: [{ id: 'helper', description: 'Threads' }],
    messages: tables.messages,
  });
  const read = await readHome(goose, { home, env: { GOOSE_PATH_ROOT: moved && join(home, moved) } });
  expect(read.get('helper').facts.title).toBe('Threads');
});

test('a new message changes the stamp and only its own session’s fingerprint, and a damaged one is counted', async () => {
  const host = { home: scratchFolder(), env: {} };
  const [root] = await goose.read.roots(host);
  const state = async () => [
    await goose.read.stamp(root, host),
    ...(await goose.read.list(root, host)).sources.map(({ fingerprint }) => fingerprint),
  ];
  writeDatabase(join(host.home, DATABASE), tables);
  const before = await state();
  writeDatabase(join(host.home, DATABASE), { messages: rows('helper', ['assistant', '[{"type":']) });
  expect((await state()).map((value, at) => value === before[at])).toEqual([false, true, false]);
  expect((await readHome(goose, host)).get('helper').report.corrupt).toBe(1);
});
