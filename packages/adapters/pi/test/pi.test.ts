import { join } from 'node:path';
import { conformanceTests, readHome } from '@confer/adapter-kit/testing';
import pi from '@confer/adapter-pi';
import { describe, expect, test } from 'vitest';
import { entry, entryFile, entryTree } from '../../../../test/entry-tree.js';
import { assistant, dialogue, scratchFolder, user, writeFiles } from '../../../../test/scratch.js';

const FOLDER = '.pi/agent/sessions/--work-orchard--';
const cwd = '/work/orchard';

const files = {
  [`${FOLDER}/${entryFile('main')}`]: entryTree({ id: 'main', cwd }, [
    entry('system', ''),
    entry('user', '<file name="/work/orchard/rows.csv">\nplum,12\n</file>\nHow many trees?'),
    entry('assistant', [
      { type: 'thinking', thinking: 'Add up the rows.' },
      { type: 'toolCall', id: 'c1', name: 'read', arguments: { path: 'rows.csv' } },
    ]),
    entry('toolResult', 'pear,30', { toolCallId: 'c1', toolName: 'read' }),
    { ...entry('assistant', 'Forty-two.'), id: 'answer' },
    { type: 'session_info', name: 'Tree census of the autumn' },
    entry('user', 'Fell them all.'),
    { type: 'branch_summary', summary: 'Felling was dropped.', parentId: 'answer' },
    entry('bashExecution', undefined, { command: 'whoami', output: 'gardener' }),
    { type: 'compaction', summary: 'Trees were counted.' },
    entry('user', '<skill name="prune" location="/s">\nCut at an angle.\n</skill>\n\nthe plums'),
    entry('user', [{ type: 'image' }]),
  ]),
  [`${FOLDER}/${entryFile('my-task.1')}`]: entryTree(
    { id: 'my-task.1', cwd, parentSession: `/old/${entryFile('main')}` },
    [
      { ...entry('user', 'Kept.'), id: 'kept' },
      entry('assistant', 'Rewound, with nothing typed since.'),
      { type: 'branch_summary', summary: '', parentId: 'kept' },
    ],
  ),
  [`${FOLDER}/renamed.jsonl`]: [
    { type: 'session', id: 'version-1', cwd },
    entry('user', 'No ids.'),
    entry('assistant', 'Linear.'),
  ],
};

const sessions = [
  {
    id: 'main',
    facts: { cwd, name: 'Tree census of the autumn' },
    messages: [
      user('[file: /work/orchard/rows.csv]\nHow many trees?'),
      assistant('Forty-two.', 'read'),
      user('/skill:prune the plums\n\n[image]'),
    ],
    details: [
      'plum,12',
      'Add up the rows',
      'pear,30',
      'Felling was dropped',
      'gardener',
      'Trees were counted',
      'Cut at an angle',
    ],
    paths: ['rows.csv'],
  },
  { id: 'my-task.1', facts: { parent: { id: 'main', relation: 'fork' } }, messages: [user('Kept.')] },
  { id: 'version-1', messages: [user('No ids.'), assistant('Linear.')] },
];

describe('conformance', () => {
  for (const { name, run } of conformanceTests(pi, { home: (home) => writeFiles(home, files), sessions }))
    test(name, run);
});

test("follows each directory override, and leaves a descendant's files in a shared folder alone", async () => {
  const session = (id) => entryTree({ id, cwd }, [entry('user', 'Hello.')]);
  const home = writeFiles(scratchFolder(), {
    [`agent/sessions/--p--/${entryFile('moved')}`]: session('moved'),
    [`agent/sessions/--p--/${entryFile('foreign')}`]: [{ type: 'title', title: '' }, ...session('foreign')],
    [`flat/${entryFile('flat')}`]: session('flat'),
    [`set/${entryFile('set')}`]: session('set'),
    'agent/settings.json': '{"sessionDir": "~/set"}',
  });
  const env = { PI_CODING_AGENT_DIR: join(home, 'agent'), PI_CODING_AGENT_SESSION_DIR: join(home, 'flat') };
  expect([...(await readHome(pi, { home, env })).keys()].sort()).toEqual(['flat', 'moved', 'set']);
});

test('finds the runs of sub-agents below their parent, and no other nested files', async () => {
  const session = (id) => entryTree({ id, cwd }, [entry('user', 'Task: count the pears')]);
  const home = writeFiles(scratchFolder(), {
    [`${FOLDER}/${entryFile('main').replace('.jsonl', '')}/a1/run-0/session.jsonl`]: session('child'),
    [`${FOLDER}/artifacts/copy.jsonl`]: session('copy'),
  });
  const found = await readHome(pi, { home, env: {} });
  expect([...found.keys()]).toEqual(['child']);
  expect(found.get('child').facts).toMatchObject({
    parent: { id: 'main', relation: 'subagent' },
    firstPrompt: 'count the pears',
  });
});

test('answers to questions are the user’s, and an unknown block is reported', async () => {
  const result = (toolName, details) => entry('toolResult', 'Noted.', { toolName, details });
  const home = writeFiles(scratchFolder(), {
    [`${FOLDER}/${entryFile('main')}`]: entryTree({ id: 'main', cwd }, [
      entry('assistant', [{ type: 'hologram' }, { type: 'text', text: 'Which?' }]),
      result('question', { answer: 'the quince' }),
      result('questionnaire', { answers: [{ label: 'Spring' }, { label: 'by hand' }] }),
      result('calculator', { answer: '42' }),
    ]),
  });
  const session = (await readHome(pi, { home, env: {} })).get('main');
  expect(dialogue(session)).toEqual(['assistant: Which?', 'user: the quince\n\nSpring\nby hand']);
  expect([...session.report.unknown.keys()]).toEqual(['block/hologram']);
});
