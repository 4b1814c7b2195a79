import { join } from 'node:path';
import crush from '@confer/adapter-crush';
import { conformanceTests, readHome } from '@confer/adapter-kit/testing';
import { expect, test } from 'vitest';
import { writeDatabase } from '../../../../test/agent-files.js';
import { assistant, scratchFolder, user, writeFiles } from '../../../../test/scratch.js';

const part = (type, data) => ({ type, data });
const message = (session_id, role, parts, rest) => ({
  session_id,
  role,
  parts: [...parts, part('finish', {})],
  created_at: 1772359200,
  ...rest,
});
const tables = {
  sessions: [
    { id: 'one', title: 'Knots', cost: 0.75, prompt_tokens: 999, updated_at: 1772359200 },
    { id: 'm$$c', title: 'New Agent Session', parent_session_id: 'one', cost: 0.25 },
  ],
  messages: [
    message('one', 'user', [part('text', { text: 'Why the knots?' })]),
    message(
      'one',
      'assistant',
      [
        part('reasoning', { thinking: 'pondering' }),
        part('tool_call', { id: 'c', name: 'view', input: '{"file_path":"loom.ts"}' }),
      ],
      { model: 'gpt-5' },
    ),
    message('one', 'tool', [part('tool_result', { tool_call_id: 'c', content: 'tension = nine' })]),
    message('one', 'assistant', [part('text', { text: 'Too tight.' })]),
    message('one', 'assistant', [part('text', { text: 'the digest' })], { is_summary_message: 1 }),
    // More rows than are read at once.
    ...Array.from({ length: 120 }, (_, at) => message('m$$c', 'user', [part('text', { text: `${at}` })])),
  ],
};

function writeHome(home, folder = '.local/share/crush') {
  const projects = ['broken', 'gone', 'loom'].map((name) => ({ path: `/work/${name}`, data_dir: join(home, name) }));
  writeFiles(home, {
    [`${folder}/projects.json`]: JSON.stringify({ projects }),
    'broken/crush.db': 'no database'.repeat(50),
  });
  writeDatabase(join(home, 'loom/crush.db'), tables);
}

const sessions = [
  {
    id: 'one',
    facts: { cwd: '/work/loom', title: 'Knots', updatedAt: '2026-03-01T10:00:00.000Z' },
    messages: [user('Why the knots?'), assistant('Too tight.', 'view')],
    details: ['pondering', 'tension = nine', 'the digest'],
    paths: ['loom.ts'],
    calls: [{ model: 'gpt-5', cost: 0.5, input: undefined, isTotal: true }],
  },
  {
    id: 'm$$c',
    facts: { title: undefined, parent: { id: 'one', relation: 'subagent' } },
    messages: [user(Array.from({ length: 120 }, (_, at) => at).join('\n\n'))],
    calls: [{ cost: 0.25 }],
  },
];

for (const { name, run } of conformanceTests(crush, { home: writeHome, sessions })) test(name, run);

test.each([
  ['AppData/Local/crush', {}],
  ['moved', { CRUSH_GLOBAL_DATA: '~/moved' }],
])('finds the list of projects in %s, and names a damaged database', async (folder, env) => {
  const host = { home: scratchFolder(), env };
  writeHome(host.home, folder);
  expect((await readHome(crush, host)).size).toBe(2);
  expect((await crush.read.list(join(host.home, folder), host)).problems).toEqual([
    expect.stringContaining('broken/crush.db'),
  ]);
});

test('a project that is not on the list can be named as a root', async () => {
  const host = { home: scratchFolder(), env: {} };
  writeDatabase(join(host.home, '.crush/crush.db'), tables);
  expect((await crush.read.list(host.home, host)).sources[0]).toMatchObject({ id: 'one', cwd: host.home });
});

test('tells that a session stopped on a limit', async () => {
  const host = { home: scratchFolder(), env: {} };
  writeHome(host.home);
  const parts = [part('finish', { reason: 'error', message: 'Too Many Requests', details: 'rate limit' })];
  writeDatabase(join(host.home, 'loom/crush.db'), { messages: [{ session_id: 'one', role: 'assistant', parts }] });
  expect((await readHome(crush, host)).get('one').facts.stopped).toEqual({
    reason: 'limit',
    message: 'Too Many Requests: rate limit',
  });
});
