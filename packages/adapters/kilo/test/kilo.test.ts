import { join } from 'node:path';
import kilo from '@confer/adapter-kilo';
import { conformanceTests, readHome } from '@confer/adapter-kit/testing';
import { expect, test } from 'vitest';
import { writeDatabase } from '../../../../test/agent-files.js';
import { assistant, scratchFolder, user } from '../../../../test/scratch.js';

const tokens = { total: 150, input: 100, output: 5, reasoning: 2, cache: { read: 40, write: 3 } };
const times = (time) => ({ time_created: time, time_updated: time });
const turn = (session_id) => ({
  message: [
    { id: `${session_id}_1`, session_id, ...times(2000), data: { role: 'user' } },
    {
      id: `${session_id}_2`,
      session_id,
      ...times(3000),
      data: { role: 'assistant', modelID: 'gpt-5', tokens, cost: 0.5 },
    },
  ],
  part: [
    {
      id: 'p1',
      session_id,
      message_id: `${session_id}_1`,
      ...times(2000),
      data: { type: 'text', text: 'Why the knots?' },
    },
    { id: 'p2', session_id, message_id: `${session_id}_2`, ...times(3000), data: { type: 'text', text: 'Too tight.' } },
    { id: 'p3', session_id, message_id: `${session_id}_2`, ...times(3000), data: { type: 'step-finish', tokens } },
  ],
});

function writeStore(path) {
  writeDatabase(path, { session: [{ id: 'ses_one', directory: '/work/loom', ...times(1000) }], ...turn('ses_one') });
  writeDatabase(path, { session: [{ id: 'ses_fork', directory: '/work/loom', ...times(9000) }], ...turn('ses_fork') });
}

const messages = [user('Why the knots?'), assistant('Too tight.')];
const sessions = [
  {
    id: 'ses_one',
    facts: { cwd: '/work/loom' },
    messages,
    calls: [{ model: 'gpt-5', input: 140, cached: 40, cacheWrite: 3, output: 7, reasoning: 2, cost: 0.5 }],
  },
  { id: 'ses_fork', messages, calls: [] },
];

for (const { name, run } of conformanceTests(kilo, {
  home: (home) => writeStore(join(home, '.local/share/kilo/kilo.db')),
  sessions,
}))
  test(name, run);

test('reads the database that KILO_DB names, and not opencode’s', async () => {
  const home = scratchFolder();
  writeStore(join(home, '.local/share/opencode/opencode.db'));
  expect((await readHome(kilo, { home, env: {} })).size).toBe(0);
  writeStore(join(home, 'other.db'));
  expect((await readHome(kilo, { home, env: { KILO_DB: join(home, 'other.db') } })).size).toBe(2);
});

test.each([
  ['APIError', { reason: 'limit', message: '429 Too Many Requests' }],
  ['MessageAbortedError', undefined],
])('tells whether a last reply with an %s stopped the session', async (name, stopped) => {
  const home = scratchFolder();
  const path = join(home, '.local/share/kilo/kilo.db');
  writeStore(path);
  const data = { role: 'assistant', error: { name, data: { message: '429 Too Many Requests' } } };
  writeDatabase(path, { message: [{ id: 'failed', session_id: 'ses_one', ...times(4000), data }] });
  expect((await readHome(kilo, { home, env: {} })).get('ses_one').facts.stopped).toEqual(stopped);
});
