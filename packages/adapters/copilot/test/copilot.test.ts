import { join } from 'node:path';
import copilot from '@confer/adapter-copilot';
import { conformanceTests, readHome } from '@confer/adapter-kit/testing';
import { describe, expect, test } from 'vitest';
import { assistant, scratchFolder, user, writeFiles } from '../../../../test/scratch.js';

const STATE = '.copilot/session-state';
const MAIN = '11111111-2222-4333-8444-555555555555';
const cwd = '/work/clock';

const log = (...records) =>
  [['session.start', { context: { cwd } }], ...records].map(([type, data, agentId], at) => ({
    type,
    data,
    agentId,
    timestamp: `2026-03-01T10:00:${10 + at}.000Z`,
  }));
const request = (toolCallId, name, input) => ({ toolCallId, name, arguments: input });

const files = {
  [`${STATE}/${MAIN}/workspace.yaml`]: `cwd: ${cwd}\nname: 'Fix "DST": it''s late'\nuser_named: true\n`,
  [`${STATE}/${MAIN}/events.jsonl`]: log(
    [
      'user.message',
      { content: 'It runs late.', transformedContent: 'injected', attachments: [{ mimeType: 'image/png' }] },
    ],
    [
      'assistant.message',
      {
        content: '',
        reasoningText: 'Suspect the pendulum.',
        toolRequests: [request('c1', 'view', { path: 'gears.ts' }), request('c2', 'task', {})],
      },
    ],
    ['tool.execution_complete', { toolCallId: 'c1', success: false, error: { message: 'no such gear' } }],
    ['user.message', { content: 'Inspect the spring.' }, 'helper'],
    [
      'assistant.message',
      { content: 'It is slack.', toolRequests: [request('c3', 'bash', { command: 'wind' })] },
      'helper',
    ],
    ['user.message', { content: 'and oil it', delivery: 'steering' }],
    ['session.compaction_complete', { summaryContent: 'The clock was opened.' }],
    ['tool.user_requested', { arguments: { command: 'uptime' } }],
    ['assistant.message', { content: 'Wound and oiled.' }],
    ['abort'],
    [
      'session.info',
      { infoType: 'fork', message: 'Forked this session into "x" (99999999-2222-4333-8444-555555555555).' },
    ],
  ),
  [`${STATE}/fork/workspace.yaml`]: 'name: 1.10\nuser_named: true\n',
  [`${STATE}/fork/events.jsonl`]: log(
    ['user.message', { content: 'It runs late.' }],
    ['session.info', { infoType: 'fork', message: `Forked from "Fix (it)" (${MAIN}) as "1.10".` }],
  ),
  [`${STATE}/.locks/events.jsonl`]: log(),
  [`${STATE}/never-started/workspace.yaml`]: 'name: nothing\n',
};

const sessions = [
  {
    id: MAIN,
    facts: { cwd, name: `Fix "DST": it's late`, parent: undefined },
    messages: [
      user('[image]\nIt runs late.'),
      assistant('', 'view', 'task'),
      user('and oil it'),
      assistant('Wound and oiled.'),
    ],
    details: [
      'Suspect the pendulum',
      'no such gear',
      'Inspect the spring',
      'It is slack',
      'The clock was opened',
      '!uptime',
    ],
    paths: ['gears.ts'],
  },
  {
    id: 'fork',
    facts: { cwd, name: '1.10', parent: { id: MAIN, relation: 'fork' } },
    messages: [user('It runs late.')],
  },
];

describe('conformance', () => {
  for (const { name, run } of conformanceTests(copilot, { home: (home) => writeFiles(home, files), sessions }))
    test(name, run);
});

test('COPILOT_HOME moves the store, and a broken workspace.yaml costs only the name', async () => {
  const home = writeFiles(scratchFolder(), { ...files, [`${STATE}/${MAIN}/workspace.yaml`]: 'name: "unclosed\n' });
  const found = await readHome(copilot, { home: '/nonexistent', env: { COPILOT_HOME: join(home, '.copilot') } });
  expect(found.get(MAIN).facts).toMatchObject({ cwd, name: undefined });
});
